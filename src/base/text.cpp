#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

namespace recount {
namespace {

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

template <typename Number>
std::optional<Number> parse(std::string_view text) {
    text = trim(text);
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::ranges::iota(row, std::size_t{0});
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == right[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string one_line(std::string_view text) {
    std::string line;
    line.reserve(text.size());
    for (const char c : trim(text)) {
        if (!is_space(c)) {
            line += c;
        } else if (line.back() != ' ') {
            line += ' ';
        }
    }
    return line;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string join(std::span<const std::string> items, std::string_view separator) {
    std::string joined;
    for (const std::string& item : items) {
        joined += &item == items.data() ? std::string_view() : separator;
        joined += item;
    }
    return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string replaced;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        replaced.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return replaced.append(text);
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::string fold_case(std::string_view text) {
    std::string folded;
    return icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(folded);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
    const auto number = parse<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

char32_t next_code_point(std::string_view text, std::size_t& offset) {
    UChar32 code_point = 0;
    U8_NEXT_OR_FFFD(text, offset, text.size(), code_point);
    return static_cast<char32_t>(code_point);
}

void append_code_point(std::string& text, char32_t code_point) {
    const char32_t valid = code_point > 0x10FFFF || U_IS_SURROGATE(code_point) ? U'\uFFFD' : code_point;
    std::size_t end = text.size();
    text.resize(end + U8_LENGTH(valid));
    U8_APPEND_UNSAFE(text, end, valid);
}

std::size_t count_code_points(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes) {
    while (max_bytes > 0 && max_bytes < text.size() && continues_character(text[max_bytes])) {
        --max_bytes;
    }
    return text.substr(0, max_bytes);
}

std::string printable(std::string_view text) {
    std::string shown;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t c = next_code_point(text, offset);
        const bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
        const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        if (control || reorders) {
            shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
        } else {
            append_code_point(shown, c);
        }
    }
    return shown;
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
    const auto best = std::ranges::min_element(
        candidates, {}, [&](const std::string& candidate) { return edit_distance(word, candidate); });
    if (best != candidates.end() && edit_distance(word, *best) <= (word.size() + 2) / 3) {
        return *best;
    }
    // A guess that is far off misleads, so failing a candidate that holds the word, there is none.
    const auto longer = std::ranges::find_if(candidates, [&](const std::string& candidate) {
        return word.size() > 2 && candidate.contains(word);
    });
    return longer == candidates.end() ? std::string() : *longer;
}

std::string_view file_name(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view file_stem(std::string_view path) {
    const std::string_view name = file_name(path);
    const std::size_t dot = name.rfind('.');
    return dot == 0 ? name : name.substr(0, dot);
}

std::string file_extension(std::string_view path) {
    const std::string_view rest = file_name(path).substr(file_stem(path).size());
    return rest.empty() ? std::string() : ascii_lower(rest.substr(1));
}

}  // namespace recount
