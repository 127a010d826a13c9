#include "inference/bert_text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr char32_t ascii_end = 0x80;

/// The category as a mask, as `tokenizers` has it from Unicode 8. Seven characters have moved since.
std::uint32_t category(char32_t c) {
    switch (c) {
        case 0x166D:
        case 0x111C9:
            return U_GC_PO_MASK;
        case 0x1734:
        case 0x1171E:
            return U_GC_MN_MASK;
        case 0x1885:
        case 0x1886:
            return U_GC_LO_MASK;
        case 0xA9BD:
            return U_GC_MC_MASK;
        default:
            return U_GET_GC_MASK(static_cast<UChar32>(c));
    }
}

/// A character that came after Unicode 8 is in none.
bool in_categories(char32_t c, std::uint32_t mask) {
    if ((category(c) & mask) == 0) {
        return false;
    }
    std::array<std::uint8_t, U_MAX_VERSION_LENGTH> age{};
    u_charAge(static_cast<UChar32>(c), age.data());
    return age[0] <= 8;
}

bool is_white(char32_t c) {
    return c < ascii_end ? is_space(static_cast<char>(c)) : u_isUWhiteSpace(static_cast<UChar32>(c)) != 0;
}

bool is_control(char32_t c) {
    return c != '\t' && c != '\n' && c != '\r' &&
           (c == U'\uFFFD' || in_categories(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK));
}

bool is_punctuation(char32_t c) {
    if (c < ascii_end) {
        const auto ascii = static_cast<char>(c);
        return ascii > ' ' && ascii <= '~' && !is_ascii_letter(ascii) && !is_digit(ascii);
    }
    return in_categories(c, U_GC_P_MASK);
}

bool is_ideograph(char32_t c) {
    static constexpr std::array<std::pair<char32_t, char32_t>, 7> blocks = {{
        {0x3400, 0x4DBF},
        {0x4E00, 0x9FFF},
        {0xF900, 0xFAFF},
        {0x20000, 0x2A6DF},
        {0x2A700, 0x2B81F},
        {0x2B920, 0x2CEAF},
        {0x2F800, 0x2FA1F},
    }};
    return std::ranges::any_of(blocks, [c](auto block) { return c >= block.first && c <= block.second; });
}

std::string decomposed(const std::string& text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    icu::StringByteSink<std::string> sink(&result);
    icu::Normalizer2::getNFDInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
    return result;
}

std::string spaced(std::string_view text, const BertNormalizer& rules) {
    std::string result;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t c = next_code_point(text, offset);
        if (rules.clean && is_control(c)) {
            continue;
        }
        if (rules.space_ideographs && is_ideograph(c)) {
            result += ' ';
            append_code_point(result, c);
            result += ' ';
        } else {
            append_code_point(result, rules.clean && is_white(c) ? ' ' : c);
        }
    }
    return result;
}

std::string folded(std::string_view text, const BertNormalizer& rules) {
    std::string result;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t c = next_code_point(text, offset);
        if (rules.strip_accents && in_categories(c, U_GC_MN_MASK)) {
            continue;
        }
        if (!rules.lowercase) {
            append_code_point(result, c);
        } else if (c == U'İ') {
            result += "i\u0307";  // The only letter whose lower case is two characters.
        } else {
            append_code_point(result, static_cast<char32_t>(u_tolower(static_cast<UChar32>(c))));
        }
    }
    return result;
}

}  // namespace

std::string BertNormalizer::operator()(std::string_view text) const {
    const std::string cleaned = spaced(text, *this);
    return folded(strip_accents ? decomposed(cleaned) : cleaned, *this);
}

std::vector<std::string_view> bert_words(std::string_view text) {
    std::vector<std::string_view> words;
    const auto add = [&](std::size_t begin, std::size_t end) {
        if (begin < end) {
            words.push_back(text.substr(begin, end - begin));
        }
    };
    std::size_t word = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t at = offset;
        const char32_t c = next_code_point(text, offset);
        const bool mark = is_punctuation(c);
        if (mark || is_white(c)) {
            add(word, at);
            add(at, mark ? offset : at);
            word = offset;
        }
    }
    add(word, text.size());
    return words;
}

}  // namespace recount
