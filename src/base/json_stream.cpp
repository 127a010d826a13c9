#include "base/json_stream.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

[[noreturn]] void fail_as_cut_off() {
    fail(ErrorCode::bad_input, "The JSON is cut off.", "Get the file again if you can.");
}

/// Finds where one value ends, over any number of pieces.
class ValueEnd {
public:
    /// How much of `piece` belongs to the value.
    std::size_t feed(std::string_view piece) {
        std::size_t at = 0;
        while (at < piece.size() && !is_reached_) {
            at = in_string_ ? feed_string(piece, at) : feed_structure(piece, at);
        }
        return at;
    }

    [[nodiscard]] bool is_reached() const { return is_reached_; }
    [[nodiscard]] bool is_open() const { return in_string_ || depth_ > 0 || !has_begun_; }

private:
    std::size_t feed_string(std::string_view piece, std::size_t at) {
        at += std::exchange(is_escaped_, false) ? 1 : 0;
        // No string holds a raw line end, so one closes a string that lost its quote.
        while (at < piece.size() && piece[at] != '"' && piece[at] != '\n') {
            at += piece[at] == '\\' ? 2 : 1;
        }
        if (at >= piece.size()) {
            is_escaped_ = at > piece.size();
            return piece.size();
        }
        in_string_ = false;
        is_reached_ = depth_ == 0;
        return at + 1;
    }

    std::size_t feed_structure(std::string_view piece, std::size_t at) {
        const char c = piece[at];
        const bool closes = c == ']' || c == '}';
        if (depth_ == 0 && has_begun_ && (closes || c == ',' || is_space(c))) {
            is_reached_ = true;
            return at;
        }
        has_begun_ = true;
        in_string_ = c == '"';
        if (c == '[' || c == '{') {
            ++depth_;
        } else if (closes) {
            is_reached_ = depth_ <= 1;
            depth_ -= depth_ > 0 ? 1 : 0;
        }
        return at + 1;
    }

    std::size_t depth_ = 0;
    bool has_begun_ = false;
    bool in_string_ = false;
    bool is_escaped_ = false;
    bool is_reached_ = false;
};

}  // namespace

bool JsonStream::fill() {
    if (unread_.empty()) {
        unread_ = text_.read();
    }
    return !unread_.empty();
}

char JsonStream::peek() {
    while (fill() && is_space(unread_.front())) {
        unread_.remove_prefix(1);
    }
    return unread_.empty() ? '\0' : unread_.front();
}

bool JsonStream::enter(char bracket) {
    const bool is_next = peek() == bracket;
    unread_.remove_prefix(is_next ? 1 : 0);
    return is_next;
}

bool JsonStream::next_before(char closing) {
    while (enter(',')) {
    }
    if (unread_.empty()) {
        fail_as_cut_off();
    }
    return !enter(closing);
}

std::optional<std::string> JsonStream::next_key() {
    if (!next_before('}')) {
        return std::nullopt;
    }
    const std::string key = require(value());
    if (key.size() < 2 || !key.starts_with('"') || !enter(':')) {
        if (unread_.empty()) {
            fail_as_cut_off();
        }
        fail(ErrorCode::bad_input,
             fmt::format("The JSON has no key where one belongs, at: {}", utf8_prefix(key, 40)));
    }
    if (!key.contains('\\')) {
        return key.substr(1, key.size() - 2);
    }
    JsonParser parser;
    return std::string(require(parser.parse(key)).text());
}

bool JsonStream::scan(std::string* kept) {
    (void)peek();
    ValueEnd end;
    std::size_t size = 0;
    while (!end.is_reached() && fill()) {
        const std::size_t used = end.feed(unread_);
        size += used;
        if (kept != nullptr && size <= max_value_bytes_) {
            kept->append(unread_.substr(0, used));
        }
        unread_.remove_prefix(used);
    }
    if (end.is_open()) {
        fail_as_cut_off();
    }
    return size <= max_value_bytes_;
}

Result<std::string> JsonStream::value() {
    std::string text;
    if (!scan(&text)) {
        return std::unexpected(
            Error{.code = ErrorCode::limit,
                  .problem = fmt::format("A record is larger than {} MB.", max_value_bytes_ >> 20U),
                  .next_step = "Raise limits.record_mb to read it."});
    }
    return text;
}

void JsonStream::skip_past(char mark) {
    while (fill()) {
        const std::size_t at = unread_.find(mark);
        unread_.remove_prefix(at == std::string_view::npos ? unread_.size() : at + 1);
        if (at != std::string_view::npos) {
            return;
        }
    }
}

}  // namespace recount
