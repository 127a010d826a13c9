#include "chunk/sizes.hpp"

#include <array>
#include <cstdint>

#include "base/text.hpp"

namespace recount {
namespace {

/// A character's first byte tells its script closely enough, and carries all its weight.
constexpr std::uint8_t weight_of(std::size_t byte) {
    const auto c = static_cast<char>(byte);
    if (is_ascii_letter(c)) {
        return 7;
    }
    if (is_space(c)) {
        return 2;
    }
    if (is_digit(c)) {
        return 16;
    }
    if (byte >= 0x80 && byte < 0xC0) {
        return 0;
    }
    if (byte >= 0xC0 && byte < 0xCC) {  // Latin letters with accents.
        return 12;
    }
    if (byte >= 0xCC && byte < 0xE2) {  // Other alphabets: Greek, Cyrillic, Arabic, Indic, Thai.
        return 22;
    }
    return weight_per_token;  // Punctuation, symbols, Chinese, Japanese and Korean.
}

constexpr auto weights = [] {
    std::array<std::uint8_t, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = weight_of(byte);
    }
    return table;
}();

}  // namespace

std::size_t weigh(std::string_view text) {
    std::size_t weight = 0;
    for (const char c : text) {
        weight += weights[static_cast<unsigned char>(c)];
    }
    return weight;
}

std::string_view token_prefix(std::string_view text, std::size_t tokens) {
    std::size_t weight = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        weight += weights[static_cast<unsigned char>(text[i])];
        if (weight > tokens * weight_per_token) {
            return text.substr(0, i);
        }
    }
    return text;
}

}  // namespace recount
