#pragma once

#include <string>
#include <string_view>

#include "base/decode.hpp"
#include "convert/converter.hpp"

namespace recount {

/// Whether a file that starts with these bytes is text, in whatever charset.
[[nodiscard]] bool looks_like_text(std::string_view head);

/// An input's bytes as text.
class TextInput {
public:
    /// Fails with `ErrorCode::bad_input` where they are binary.
    TextInput(const Input& input, Draft& draft);

    [[nodiscard]] Stream& stream() { return text_; }

    /// The next line with its "\n"; empty at the end. Valid until the next call. A very long line comes in
    /// pieces, which end between characters, and between words where they can.
    [[nodiscard]] std::string_view read_line();
    /// Whether what `read_line` gave last starts a line.
    [[nodiscard]] bool at_line_start() const { return at_line_start_; }

    /// Warns if anything read so far was not in the charset. `read_line` does so at the end.
    void check_charset();

private:
    TextStream text_;
    Draft& draft_;
    std::string_view charset_;
    std::string piece_;
    bool at_line_start_ = true;
    bool line_ended_ = true;
};

/// Passes lines on to a draft as they are, and ends parts between paragraphs where there are any.
class LineWriter {
public:
    explicit LineWriter(Draft& draft) : draft_(draft) {}

    void write(std::string_view line);
    /// Whether the part has grown so far past its size that it has to end, wherever that is.
    [[nodiscard]] bool is_overdue() const { return excess_ >= Draft::part_bytes; }
    /// Ends the part if it is full and either overdue or after an empty line. Says whether it did.
    bool end_part_if_due();

private:
    Draft& draft_;
    std::size_t excess_ = 0;
    bool after_empty_line_ = false;
};

}  // namespace recount
