#include "convert/markup_escape.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount::markup {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t max_target_bytes = 2048;

bool is_alphanumeric(char c) {
    return is_ascii_letter(c) || is_digit(c);
}

/// Whether `text`, which follows an ampersand, reads as "amp;" or "#38;" does.
bool completes_entity(std::string_view text) {
    const std::string_view head = text.substr(0, 33);
    const auto* end = std::ranges::find_if(head, [](char c) { return !is_alphanumeric(c) && c != '#'; });
    return end != head.begin() && end != head.end() && *end == ';';
}

/// Whether `text`, which follows "<", could be a tag or an address in angle brackets.
bool completes_tag(std::string_view text) {
    const std::string_view word = text.substr(0, 65);
    return text.empty() || is_ascii_letter(text[0]) || std::string_view("/!?").contains(text[0]) ||
           word.substr(0, word.find(' ')).contains('@');
}

bool is_balanced(std::string_view text, char open, char close) {
    std::ptrdiff_t depth = 0;
    for (const char c : text) {
        depth += static_cast<int>(c == open) - static_cast<int>(c == close);
        if (depth < 0 || depth > 8) {
            return false;
        }
    }
    return depth == 0;
}

/// A marker may come to stand on either side of `text`, so its ends are taken to be next to one.
bool is_syntax(std::string_view text, std::size_t at) {
    const char before = at > 0 ? text[at - 1] : '*';
    const char after = at + 1 < text.size() ? text[at + 1] : '*';
    const bool stands_alone = before == ' ' && after == ' ';
    switch (text[at]) {
        case '`':
            return true;
        case '\\':
            return is_ascii_punctuation(after);
        case '*':
            return !stands_alone;
        case '_':
            return !stands_alone && !(is_alphanumeric(before) && is_alphanumeric(after));
        case '~':  // One that follows a space can close nothing, and "~5" is common.
            return before != ' ' || after == '~';
        case '<':
            return completes_tag(text.substr(at + 1));
        case '&':
            return completes_entity(text.substr(at + 1));
        case '(':
            return before == ']';
        default:
            return false;
    }
}

/// Where a backslash stops `line` from opening a block, if it would.
std::size_t block_opener(std::string_view line) {
    const auto ends_marker = [&](std::size_t at) { return at >= line.size() || is_space(line[at]); };
    const char first = line.front();
    if (is_digit(first)) {
        const std::size_t end = line.find_first_not_of("0123456789");
        return end <= 9 && (line[end] == '.' || line[end] == ')') && ends_marker(end + 1) ? end : npos;
    }
    // A rule, a heading's underline, or the row that makes a table of the line above.
    const bool is_rule = line.find_first_not_of("-=|: \t") == npos && line.find_first_of("-=") != npos;
    const bool opens = is_rule || first == '>' || ((first == '-' || first == '+') && ends_marker(1)) ||
                       (first == '#' && ends_marker(line.find_first_not_of('#')));
    return opens ? 0 : npos;
}

/// Where the colon is in a line that starts like "[label]: target".
std::size_t definition_colon(std::string_view line) {
    if (!line.starts_with('[')) {
        return npos;
    }
    std::size_t at = 1;
    while (at < line.size() && line[at] != ']' && line[at] != '`') {
        at += line[at] == '\\' ? 2 : 1;
    }
    return at < line.size() && line.substr(at).starts_with("]:") ? at + 1 : npos;
}

/// Where the signs start that Markdown would strip from the end of a heading.
std::size_t closing_hashes(std::string_view line) {
    const std::size_t start = line.find_last_not_of('#') + 1;
    return start < line.size() && (start == 0 || is_space(line[start - 1])) ? start : npos;
}

bool has_safe_scheme(std::string_view target) {
    constexpr auto schemes = std::to_array<std::string_view>({"http", "https", "ftp", "mailto", "tel"});
    const std::size_t end = target.find_first_of(":/?#");
    return end == npos || target[end] != ':' ||
           std::ranges::contains(schemes, ascii_lower(target.substr(0, end)));
}

}  // namespace

void append_escaped(std::string& line, std::string_view text, bool in_link) {
    const bool breaks_label = in_link && !is_balanced(text, '[', ']');
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (is_ascii_punctuation(c) && (is_syntax(text, at) || (breaks_label && (c == '[' || c == ']')))) {
            line += '\\';
        }
        line += c;
    }
}

std::string guard_line(std::string_view line, Place place) {
    std::string guarded(line);
    if (!line.empty() && place != Place::cell) {
        const std::size_t at = place == Place::heading ? closing_hashes(line)
                                                       : std::min(block_opener(line), definition_colon(line));
        if (at != npos) {
            guarded.insert(at, 1, '\\');
        }
    }
    return guarded;
}

std::string escape(std::string_view text, Place place) {
    std::vector<std::string> lines;
    for (const std::string_view source : split(text, '\n')) {
        std::string line;
        append_escaped(line, trim(source), false);
        lines.push_back(guard_line(line, place));
    }
    return join(lines, "\n");
}

std::string safe_target(std::string_view target) {
    target = trim(target);
    if (target.size() > max_target_bytes || !has_safe_scheme(target)) {
        return {};
    }
    const std::string_view unsafe = is_balanced(target, '(', ')') ? "<>\\|`\"" : "<>\\|`\"()";
    std::string safe;
    for (std::size_t at = 0; at < target.size(); ++at) {
        const char c = target[at];
        const auto byte = static_cast<unsigned char>(c);
        // Markdown decodes entities in a target, so one could spell the colon of a scheme.
        if (byte <= ' ' || byte == 0x7F || (is_ascii_punctuation(c) && unsafe.contains(c)) ||
            (c == '&' && completes_entity(target.substr(at + 1)))) {
            safe += fmt::format("%{:02X}", byte);
        } else {
            safe += c;
        }
    }
    return safe;
}

}  // namespace recount::markup
