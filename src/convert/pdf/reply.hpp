#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/stream.hpp"
#include "convert/pdf/wire.hpp"

namespace recount::pdf {

struct Bookmark {
    int page = 0;
    int depth = 0;
    std::string title;
};

struct Facts {
    std::string title;
    std::string author;
    std::string created;  ///< As PDF writes dates.
    std::vector<Bookmark> outline;
};

struct DrawnPage {
    wire::Page head;
    std::vector<wire::Glyph> glyphs;
    std::vector<wire::Shape> shapes;
};

/// A worker's answer for one file. The worker has read a stranger's bytes, so nothing in it is trusted: what
/// comes out has valid text and finite, bounded lengths. Throws a Failure if it is cut short or malformed.
class Reply {
public:
    explicit Reply(Stream& bytes) : bytes_(bytes) {}

    /// Reads what comes before the pages. Throws a Failure that says why, if the file was refused.
    [[nodiscard]] Facts facts();
    [[nodiscard]] std::optional<DrawnPage> next_page();

    /// Whether the worker has said all that it has to say, and so can take another file.
    [[nodiscard]] bool is_complete() const { return complete_; }
    [[nodiscard]] bool is_cut_short() const { return cut_short_; }
    [[nodiscard]] bool was_repaired() const { return repaired_; }

private:
    void read_frame();

    Stream& bytes_;
    wire::Kind kind_ = wire::Kind::end;
    std::string body_;
    bool complete_ = false;
    bool cut_short_ = false;
    bool repaired_ = false;
};

}  // namespace recount::pdf
