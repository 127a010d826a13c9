#include "skills/rules/words.hpp"

#include <algorithm>

#include <unicode/uchar.h>

#include "base/text.hpp"

namespace recount::skills {
namespace {

constexpr std::string_view curly_apostrophe = "’";

bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

bool is_alphanumeric(char c) {
    return is_ascii_letter(c) || is_digit(c);
}

/// The bytes of the letter or digit at `offset`; 0 for anything else.
std::size_t letter_size(std::string_view text, std::size_t offset) {
    if (offset >= text.size()) {
        return 0;
    }
    if (is_ascii(text[offset])) {
        return is_alphanumeric(text[offset]) ? 1 : 0;
    }
    std::size_t end = offset;
    return u_isalnum(static_cast<UChar32>(next_code_point(text, end))) != 0 ? end - offset : 0;
}

/// The bytes of a mark at `offset` that holds two halves of a word together.
std::size_t joiner_size(std::string_view text, std::size_t offset) {
    const std::string_view rest = text.substr(offset);
    const bool is_plain = rest.starts_with('.') || rest.starts_with('\'') || rest.starts_with('_');
    const std::size_t size = is_plain ? 1 : rest.starts_with(curly_apostrophe) ? curly_apostrophe.size() : 0;
    return size != 0 && letter_size(text, offset + size) != 0 ? size : 0;
}

std::size_t end_of_address(std::string_view text, std::size_t offset) {
    const std::size_t end = std::min(text.find_first_of(" \t\n)", offset), text.size());
    return std::max(text.find_last_not_of(".,;:!?", end - 1) + 1, offset);
}

/// Whether the word before `offset` begins a URL, a mail address or a path. "C/C++" and "and/or" are none.
bool starts_address(std::string_view text, std::size_t start, std::size_t offset) {
    constexpr std::size_t max_path_bytes = 200;
    const std::string_view rest = text.substr(offset, max_path_bytes);
    if (rest.starts_with('/') && !is_capital(text[start])) {
        const std::string_view path = rest.substr(0, end_of_address(rest, 1));
        return path.find_first_of("./", 1) != std::string_view::npos ||
               text.substr(start, offset - start).contains('.');
    }
    return rest.starts_with("://") || rest.starts_with(":\\") || rest.starts_with('@');
}

std::size_t end_of_word(std::string_view text, std::size_t start) {
    std::size_t end = start;
    for (std::size_t step = 1; step != 0; end += step) {
        while (end < text.size() && is_alphanumeric(text[end])) {
            ++end;
        }
        if (end == text.size() || text[end] == ' ') {
            return end;
        }
        step = std::max(letter_size(text, end), joiner_size(text, end));
    }
    if (text.substr(end).starts_with("++")) {
        return std::min(text.find_first_not_of("0123456789", end + 2), text.size());
    }
    if (text[end] == '#' && end == start + 1) {
        return end + 1;
    }
    return starts_address(text, start, end) ? end_of_address(text, end) : end;
}

bool is_punctuation(char32_t c) {
    return std::u32string_view(U",;:().!?\"/&|—–“”…").contains(c);
}

}  // namespace

Span next_word(std::string_view text, std::size_t& offset) {
    while (offset < text.size()) {
        const std::size_t start = offset;
        const char c = text[start];
        if (is_space(c)) {
            ++offset;
            continue;
        }
        const bool is_after_space = start == 0 || is_space(text[start - 1]) || text[start - 1] == '`';
        const bool leads_word = is_after_space && !is_alphanumeric(c) && letter_size(text, start + 1) != 0;
        if (letter_size(text, start) != 0 || (leads_word && c == '.')) {
            offset = end_of_word(text, start);
            return {start, offset};
        }
        if (leads_word && (c == '/' || c == '@')) {
            offset = end_of_address(text, start + 1);
            return {start, offset};
        }
        if (is_punctuation(next_code_point(text, offset)) || (c == '-' && is_after_space && !leads_word)) {
            return {start, offset};
        }
    }
    return {offset, offset};
}

void write_key(std::string_view word, std::string& key) {
    key.assign(word);
    bool is_plain = true;
    for (char& c : key) {
        c = is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c;
        is_plain &= is_ascii(c);
    }
    if (!is_plain) {
        key = fold_case(replace_all(word, curly_apostrophe, "'"));
    } else if (key.starts_with("c++")) {
        key.resize(3);
    }
}

}  // namespace recount::skills
