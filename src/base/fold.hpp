#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace recount {

/// The text in NFKC, without accents, and with nothing outside ASCII but letters, digits, marks and emoji.
/// Case is folded, except that ASCII keeps its capitals, which show where "parseHeader" divides.
/// `origins`, if given, gets the offset in `text` of each byte of the result and of its end.
[[nodiscard]] std::string fold_text(std::string_view text, std::vector<std::size_t>* origins = nullptr);

/// Whether its script puts no spaces between words or, like Korean, none before particles.
[[nodiscard]] constexpr bool is_unspaced(char32_t c) {
    const auto within = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    return within(0x0E00, 0x109F) ||  // Thai, Lao, Tibetan, Myanmar
           within(0x1780, 0x17FF) ||  // Khmer
           within(0x3005, 0xA4CF) ||  // Kana, Bopomofo, Han, Yi
           within(0xAC00, 0xD7FF) ||  // Hangul
           within(0xF900, 0xFAFF) || within(0x20000, 0x3FFFF);
}

/// Of the tables that folding follows.
[[nodiscard]] std::string_view unicode_version();

}  // namespace recount
