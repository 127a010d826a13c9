#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/stream.hpp"

namespace recount {

/// Walks JSON that is too large to hold, a value at a time. It only matches brackets and quotes, so a value
/// that is malformed inside them fails alone, when it is parsed. Text that ends early is
/// `ErrorCode::bad_input`.
class JsonStream {
public:
    /// `text` is UTF-8. It is consumed ahead of what has been asked for.
    JsonStream(Stream& text, std::size_t max_value_bytes) : text_(text), max_value_bytes_(max_value_bytes) {}

    /// The first character of what comes next; '\0' at the end.
    [[nodiscard]] char peek();
    /// Steps into the next value if it starts with `bracket`, '[' or '{'.
    bool enter(char bracket);
    /// Inside an array: whether an item follows, which must then be consumed. If not, the array is left.
    [[nodiscard]] bool next_item() { return next_before(']'); }
    /// Inside an object: the next key, whose value must then be consumed. Without one, the object is left.
    [[nodiscard]] std::optional<std::string> next_key();

    /// Consumes the next value and returns its text. One past the limit is consumed too, and is an error.
    [[nodiscard]] Result<std::string> value();
    void skip() { scan(nullptr); }
    /// Consumes all up to and including the first `mark`, such as the "=" in a script that assigns JSON.
    void skip_past(char mark);

private:
    bool fill();
    bool next_before(char closing);
    /// False if the value is too large for `kept`.
    bool scan(std::string* kept);

    Stream& text_;
    std::size_t max_value_bytes_;
    std::string_view unread_;
};

}  // namespace recount
