#include "convert/pdf/characters.hpp"

#include <algorithm>
#include <array>

#include <unicode/normalizer2.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "base/text.hpp"

namespace recount::pdf {
namespace {

/// Stretches an Arabic word to fill its line.
constexpr char32_t tatweel = 0x640;

UChar32 icu_code(char32_t character) {
    return static_cast<UChar32>(character);
}

bool is_presentation_form(char32_t c) {
    const bool is_radical = c >= 0x2E80 && c <= 0x2FDF;  // Fonts share one glyph with the ideograph.
    return is_radical || (c >= 0xFB00 && c <= 0xFDFF) || (c >= 0xFE70 && c <= 0xFEFC);
}

/// Some writers give a bracket's meaning and some its look, so the text has to tell which.
bool has_brackets_backwards(std::string_view text) {
    const std::size_t closing = text.find(')');
    const std::size_t opening = text.find('(');
    if (closing != std::string_view::npos) {
        const bool opens = opening != std::string_view::npos || text.substr(closing + 1, 1) != " ";
        return closing == 0 || (text[closing - 1] == ' ' && closing < opening && opens);
    }
    return opening != std::string_view::npos && opening > 0 && text[opening - 1] != ' ';
}

}  // namespace

char32_t first_character(std::string_view text) {
    std::size_t offset = 0;
    return text.empty() ? 0 : next_code_point(text, offset);
}

char32_t last_character(std::string_view text) {
    return text.empty() ? 0 : first_character(text.substr(utf8_prefix(text, text.size() - 1).size()));
}

bool is_letter(char32_t character) {
    return character < 0x80 ? is_ascii_letter(static_cast<char>(character))
                            : u_isalpha(icu_code(character)) != 0;
}

bool is_lower_case(char32_t character) {
    return u_islower(icu_code(character)) != 0;
}

bool is_right_to_left(char32_t character) {
    if (character < 0x590) {
        return false;
    }
    const UCharDirection direction = u_charDirection(icu_code(character));
    return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
}

bool is_unspaced(char32_t c) {
    return (c >= 0x2E80 && c <= 0x30FF) || (c >= 0x3400 && c <= 0x9FFF) || (c >= 0xFF00 && c <= 0xFF9F);
}

bool is_hangul(char32_t character) {
    return character >= 0xAC00 && character <= 0xD7A3;
}

bool is_typed_rule(std::string_view text) {
    return text.size() >= 5 && text.find_first_not_of("-=_+ ") == std::string_view::npos && text[1] != ' ';
}

std::size_t count_letters(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        count += is_letter(next_code_point(text, offset)) ? 1 : 0;
    }
    return count;
}

bool is_figure(std::string_view text) {
    std::size_t digits = 0;
    std::size_t letters = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t character = next_code_point(text, offset);
        digits += u_isdigit(icu_code(character)) != 0 ? 1 : 0;
        letters += is_letter(character) ? 1 : 0;
    }
    return digits > 0 && (letters == 0 || (letters <= 2 && !is_letter(first_character(text))));
}

bool is_currency_sign(std::string_view word) {
    return count_code_points(word) == 1 && u_charType(icu_code(first_character(word))) == U_CURRENCY_SYMBOL;
}

bool is_bullet(std::string_view word) {
    constexpr std::u32string_view bullets = U"•◦▪▫●○■□‣⁃∙·◆◇♦❖➢➤►▶▸✓✔-–−";
    return word.size() <= 3 && count_code_points(word) == 1 && bullets.contains(first_character(word));
}

bool is_enumerator(std::string_view word) {
    if (word.size() < 2 || !std::string_view(".)]").contains(word.back())) {
        return false;
    }
    word.remove_suffix(1);
    if (word.starts_with('(') || word.starts_with('[')) {
        word.remove_prefix(1);
    }
    const auto has_only = [&](std::string_view set) {
        return !word.empty() && word.find_first_not_of(set) == std::string_view::npos;
    };
    return (word.size() <= 3 && has_only("0123456789")) || (word.size() <= 4 && has_only("ivx")) ||
           (word.size() == 1 && word[0] >= 'a' && word[0] <= 'z');
}

bool ends_sentence(std::string_view text) {
    constexpr std::u32string_view closers = U"\"')]”’»」⁰¹²³⁴⁵⁶⁷⁸⁹";
    while (closers.contains(last_character(text))) {
        text = utf8_prefix(text, text.size() - 1);
    }
    return std::u32string_view(U".!?:。！？：؟।").contains(last_character(text));
}

bool is_caption(std::string_view text) {
    static constexpr auto labels =
        std::to_array<std::string_view>({"table", "tab.", "figure", "fig.", "exhibit", "chart", "listing",
                                         "tabelle", "abbildung", "tableau", "tabla", "figura"});
    const std::size_t space = text.find(' ');
    return space != std::string_view::npos &&
           std::ranges::contains(labels, ascii_lower(text.substr(0, space))) &&
           text.substr(space, 5).find_first_of("0123456789IVX") != std::string_view::npos;
}

std::string gist(std::string_view text) {
    std::string kept;
    for (std::size_t offset = 0; offset < text.size();) {
        if (const UChar32 character = icu_code(next_code_point(text, offset)); u_isalnum(character) != 0) {
            append_code_point(kept, static_cast<char32_t>(u_tolower(character)));
        }
    }
    return kept;
}

std::string plain_letters(std::string text) {
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0xCC; })) {
        return text;
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* compatible = icu::Normalizer2::getNFKCInstance(status);
    icu::UnicodeString letters;
    for (std::size_t offset = 0; offset < text.size();) {
        // NFKC on everything would also turn "m²" into "m2".
        const char32_t character = next_code_point(text, offset);
        if (character == tatweel) {
            continue;
        }
        const icu::UnicodeString one(icu_code(character));
        letters += is_presentation_form(character) ? compatible->normalize(one, status) : one;
    }
    text.clear();
    return icu::Normalizer2::getNFCInstance(status)->normalize(letters, status).toUTF8String(text);
}

std::string reading_order(std::string_view seen, bool right_to_left) {
    const auto source = icu::UnicodeString::fromUTF8(seen);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUBiDiPointer bidi(ubidi_open());
    ubidi_setReorderingMode(bidi.getAlias(), UBIDI_REORDER_INVERSE_LIKE_DIRECT);
    ubidi_setPara(bidi.getAlias(), source.getBuffer(), source.length(), right_to_left ? 1 : 0, nullptr,
                  &status);
    const auto write = [&](std::uint16_t options) {
        std::u16string read(source.length(), u' ');
        ubidi_writeReordered(bidi.getAlias(), read.data(), source.length(), options, &status);
        std::string text;
        return icu::UnicodeString(read.data(), source.length()).toUTF8String(text);
    };
    std::string text = write(0);
    return has_brackets_backwards(text) ? write(UBIDI_DO_MIRRORING) : text;
}

}  // namespace recount::pdf
