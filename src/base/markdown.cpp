#include "base/markdown.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t code_indent = 4;
constexpr auto npos = std::string_view::npos;

std::size_t run_of(char mark, std::string_view text) {
    return std::min(text.find_first_not_of(mark), text.size());
}

bool is_punctuation(char c) {
    return c > ' ' && c < '\x7F' && !is_digit(c) && !is_ascii_letter(c);
}

std::string_view without_heading_marks(std::string_view line) {
    std::string_view text = trim(trim(line).substr(static_cast<std::size_t>(heading_level(line))));
    const std::string_view open = text.substr(0, text.find_last_not_of('#') + 1);
    text = open.empty() || is_space(open.back()) ? trim(open) : text;
    const std::size_t anchor = text.ends_with('}') ? text.rfind("{#") : npos;
    return text.substr(0, anchor);
}

/// Removes the mark at `opening` of a link whose text ends `words`; of an image, the text as well.
void close_link(std::string& words, std::size_t opening) {
    if (opening > 0 && words[opening - 1] == '!') {
        words.resize(opening - 1);
    } else if (opening < words.size()) {
        words.erase(opening, 1);
    }
}

/// Where the single "*" or "_" at `start` is closed, if it opens emphasis. In "*args" or "_a_b" it opens
/// none.
std::size_t emphasis_end(std::string_view text, std::size_t start) {
    const char mark = text[start];
    if ((mark != '*' && mark != '_') || (start > 0 && text[start - 1] != ' ')) {
        return npos;
    }
    const std::size_t end = text.find(mark, start + 1);
    if (end == npos || end == start + 1 || text[start + 1] == ' ' || text[end - 1] == ' ') {
        return npos;
    }
    const char next = end + 1 < text.size() ? text[end + 1] : ' ';
    return next == ' ' || (is_punctuation(next) && next != mark) ? end : npos;
}

}  // namespace

std::string_view next_line(std::string_view text, std::size_t& offset) {
    const std::size_t end = text.find('\n', offset);
    const std::string_view line = text.substr(offset, end == npos ? npos : end + 1 - offset);
    offset += line.size();
    return line;
}

std::size_t indentation(std::string_view line) {
    std::size_t columns = 0;
    for (const char c : line) {
        if (c != ' ' && c != '\t') {
            break;
        }
        columns += c == ' ' ? 1 : code_indent;
    }
    return columns;
}

int heading_level(std::string_view line) {
    const std::string_view text = trim(line);
    const std::size_t level = run_of('#', text);
    const bool spaced = level == text.size() || is_space(text[level]);
    return level <= 6 && spaced && indentation(line) < code_indent ? static_cast<int>(level) : 0;
}

int underline_level(std::string_view line) {
    // Markdown allows shorter ones, but "--" is more often the start of a signature.
    const std::string_view text = trim(line);
    if (text.size() < 3 || indentation(line) >= code_indent || run_of(text.front(), text) != text.size()) {
        return 0;
    }
    return static_cast<int>(std::string_view("=-").find(text.front()) + 1);
}

std::string heading_text(std::string_view line) {
    constexpr std::size_t max_bytes = 2048;
    const std::string_view text = utf8_prefix(without_heading_marks(line), max_bytes);
    const std::size_t last_parenthesis = text.rfind(')') + 1;
    std::string words;
    std::vector<std::size_t> open_links;
    std::size_t closing_mark = npos;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view rest = text.substr(i);
        if (rest.size() > 1 && rest[0] == '\\' && is_punctuation(rest[1])) {
            words += text[++i];
        } else if (rest.starts_with("](") && !open_links.empty() && i < last_parenthesis) {
            close_link(words, std::min(open_links.back(), words.size()));
            open_links.pop_back();
            i = text.find(')', i);
        } else if (rest.starts_with("**")) {
            ++i;
        } else if (const std::size_t end = emphasis_end(text, i); end != npos) {
            closing_mark = end;
        } else if (rest[0] != '`' && i != closing_mark) {
            if (rest[0] == '[') {
                open_links.push_back(words.size());
            }
            words += rest[0];
        }
    }
    return one_line(words);
}

bool is_rule(std::string_view line) {
    const std::string_view text = trim(line);
    return !text.empty() && std::string_view("-*_").contains(text.front()) &&
           std::ranges::all_of(text, [&](char c) { return c == text.front() || is_space(c); }) &&
           std::ranges::count(text, text.front()) >= 3 && indentation(line) < code_indent;
}

bool is_table_delimiter(std::string_view line) {
    return line.find_first_not_of("|-: \t\n") == npos && line.contains('|') && line.contains('-');
}

std::size_t list_marker_size(std::string_view line) {
    const std::string_view text = trim(line);
    const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    const std::string_view marks = digits == 0 ? "-*+" : ".)";
    if (digits > 9 || text.size() < digits + 2 || !marks.contains(text[digits]) ||
        !is_space(text[digits + 1])) {
        return 0;
    }
    return static_cast<std::size_t>(text.begin() - line.begin()) + digits + 1;
}

Fence Fence::opened_by(std::string_view line) {
    // Any indentation goes, since a fence may stand deep in a list.
    const std::size_t marker = list_marker_size(line);
    const std::string_view text = trim(line.substr(marker));
    if (!text.starts_with("```") && !text.starts_with("~~~")) {
        return {};
    }
    const std::size_t length = run_of(text.front(), text);
    if (text.front() == '`' && text.substr(length).contains('`')) {
        return {};
    }
    return {.mark = text.front(), .length = length, .indent = marker + indentation(line)};
}

bool Fence::is_closed_by(std::string_view line) const {
    const std::string_view text = trim(line);
    return text.size() >= length && run_of(mark, text) == text.size() &&
           indentation(line) < indent + code_indent;
}

}  // namespace recount
