#include "claims/words.hpp"

#include <unicode/uchar.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount::gates {
namespace {

constexpr unsigned char word_file[] = {
#embed "data/gate_words.txt"
};

bool is_letter(char32_t c) {
    return c < 0x80
               ? is_ascii_letter(static_cast<char>(c))
               : (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0;
}

bool is_unspaced(char32_t c) {
    return (c >= 0x0E00 && c < 0x0F00) || (c >= 0x3040 && c < 0xA000) || (c >= 0x20000 && c < 0x32000);
}

Word read_number(std::string_view text, std::size_t start) {
    const auto digit_at = [&](std::size_t at) { return at < text.size() && is_digit(text[at]); };
    Word word{.span = {.start = start, .end = start}, .is_number = true};
    for (std::size_t& at = word.span.end; at < text.size(); ++at) {
        const bool is_thousands =
            text[at] == ',' && digit_at(at + 1) && digit_at(at + 2) && digit_at(at + 3) && !digit_at(at + 4);
        if (digit_at(at) || (text[at] == '.' && digit_at(at + 1))) {
            word.key += text[at];
        } else if (!is_thousands) {
            break;
        }
    }
    while (word.key.size() > 1 && word.key[0] == '0' && is_digit(word.key[1])) {
        word.key.erase(0, 1);
    }
    // The cents of "3.50". With three decimals it may be a German 3.500, and with two points a version.
    if (const std::size_t point = word.key.find('.');
        point != std::string::npos && point + 3 == word.key.size()) {
        word.key.resize(word.key.ends_with(".00") ? point : word.key.find_last_not_of('0') + 1);
    }
    return word;
}

Word read_letters(std::string_view text, std::size_t start) {
    Word word{.span = {.start = start, .end = start}};
    for (std::size_t next = start; next < text.size() && !word.is_ideograph; word.span.end = next) {
        const char32_t c = next_code_point(text, next);
        if (!is_letter(c) || (is_unspaced(c) && word.span.size() > 0)) {
            break;
        }
        word.is_ideograph = is_unspaced(c);
        word.has_capital =
            word.has_capital || (c < 0x80 ? c <= 'Z' : u_isupper(static_cast<UChar32>(c)) != 0);
        append_code_point(
            word.key, c < 0x80 ? c | 0x20U : static_cast<char32_t>(u_foldCase(static_cast<UChar32>(c), 0)));
    }
    const std::string_view before = text.substr(0, start);
    if (word.key == "t" && (before.ends_with('\'') || before.ends_with("’"))) {
        word.key = "not";
    }
    return word;
}

}  // namespace

std::vector<Word> words_of(std::string_view text) {
    std::vector<Word> words;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        if (is_digit(text[at])) {
            at = words.emplace_back(read_number(text, start)).span.end;
        } else if (is_letter(next_code_point(text, at))) {
            at = words.emplace_back(read_letters(text, start)).span.end;
        }
    }
    return words;
}

bool is_year(const Word& word) {
    return word.is_number && word.span.size() == 4 && word.key.size() == 4 && word.key >= "1500" &&
           word.key < "2200" && !word.key.contains('.');
}

std::string_view group_of(std::string_view key) {
    static const auto groups = read_word_lists(as_text(word_file));
    const auto found = groups.find(key);
    return found == groups.end() ? "" : found->second;
}

}  // namespace recount::gates
