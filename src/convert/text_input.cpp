#include "convert/text_input.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

/// About a tenth of compressed or random bytes are such. Logs have bells, backspaces and escapes.
bool is_mostly_printable(std::string_view text) {
    const auto controls = std::ranges::count_if(text, [](char c) {
        const auto byte = static_cast<unsigned char>(c);
        return byte < ' ' && (byte < '\a' || byte > '\r') && c != '\x1B';
    });
    return controls <= 1 + (std::ssize(text) / 50);
}

}  // namespace

bool looks_like_text(std::string_view head) {
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
        return is_mostly_printable(decode_text(head));
    }
    return !head.contains('\0') && is_mostly_printable(head);
}

TextInput::TextInput(const Input& input, Draft& draft)
    : text_(input.bytes, input.options.charset), draft_(draft), charset_(input.options.charset) {
    if (!is_mostly_printable(text_.peek(Probe::head_bytes))) {
        fail(ErrorCode::bad_input, "It is named as text, but holds binary data.",
             "Give it the extension of its format. If it is UTF-16 text, set `convert.charset`.");
    }
}

std::string_view TextInput::read_line() {
    constexpr std::size_t piece_bytes = std::size_t{64} * 1024;
    constexpr std::size_t word_bytes = 256;
    std::string_view line = text_.read_line(piece_bytes);
    if (line.empty()) {
        check_charset();
    } else if (line.size() == piece_bytes && !line.ends_with('\n')) {
        piece_ = line;
        const std::string_view ahead = utf8_prefix(text_.peek(word_bytes + 1), word_bytes);
        const std::size_t space = ahead.find_first_of(" \t\n");
        line = piece_ += text_.take(space == std::string_view::npos ? ahead.size() : space + 1);
    }
    at_line_start_ = line_ended_;
    line_ended_ = line.ends_with('\n');
    return line;
}

void TextInput::check_charset() {
    if (text_.lossy()) {
        draft_.warn(
            fmt::format("It is not {}, so some characters were replaced. Name its charset in the setting "
                        "`convert.charset`, such as windows-1252.",
                        charset_.empty() ? "UTF-8" : charset_));
    }
}

void LineWriter::write(std::string_view line) {
    excess_ += draft_.is_part_full() ? line.size() : 0;
    after_empty_line_ = trim(line).empty();
    draft_.verbatim(line);
}

bool LineWriter::end_part_if_due() {
    if (!draft_.is_part_full() || (!after_empty_line_ && !is_overdue())) {
        return false;
    }
    draft_.boundary();
    excess_ = 0;
    return true;
}

}  // namespace recount
