#include "pdf_worker/fonts.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string>

#include <Dict.h>
#include <GfxFont.h>
#include <XRef.h>

#include "convert/pdf/wire.hpp"

namespace recount::pdf {
namespace {

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return name.contains(part); });
}

struct Widths {
    double mean = 0;
    bool are_equal = false;
};

Widths letter_widths(const GfxFont& font) {
    double sum = 0;
    double least = 1e9;
    double most = 0;
    int count = 0;
    for (CID code = 'A'; code <= 'z' && !font.isCIDFont(); ++code) {
        if (const double width = font.getWidth(code); width > 0) {
            sum += width;
            least = std::min(least, width);
            most = std::max(most, width);
            ++count;
        }
    }
    return {.mean = count > 0 ? sum / count : 0, .are_equal = count >= 8 && most < least * 1.01};
}

/// For publishers' fonts whose names are only numbers. Only Type 1 fonts know their stems; others get a
/// guess.
bool has_thick_stems(const GfxFont& font, XRef& objects) {
    if (font.getType() != fontType1 && font.getType() != fontType1C) {
        return false;
    }
    Object value = objects.fetch(*font.getID());
    for (const char* key : {"FontDescriptor", "StemV"}) {
        value = value.isDict() ? value.dictLookup(key) : Object::null();
    }
    return value.isNum() && value.getNum() >= 130;
}

/// Word gives the characters of the Symbol font as private ones, from U+F020 on.
unsigned symbol_character(unsigned code) {
    constexpr std::u32string_view from_0x41 =
        U"ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
    constexpr std::u32string_view from_0xa2 = U"′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…";
    if (code - 0x41 < from_0x41.size()) {
        return from_0x41[code - 0x41];
    }
    if (code - 0xA2 < from_0xa2.size()) {
        return from_0xa2[code - 0xA2];
    }
    return code < 0x41 ? code : U'•';
}

/// Some writers map a ligature to one of its letters, or a full stop to a space, but name the glyph rightly.
std::vector<unsigned> named_characters(std::string_view name, unsigned stated) {
    if (name == "period" && stated != '.' && (stated <= ' ' || stated == 0xFFFD)) {
        return {'.'};
    }
    const bool is_ligature =
        name == "fi" || name == "fl" || name == "ff" || name == "ffi" || name == "ffl" ||
        ((name.size() == 3 || name.size() == 5) && name[1] == '_' && name[name.size() - 2] == '_');
    std::vector<unsigned> letters;
    if (is_ligature && (stated < 0xFB00 || stated > 0xFB06)) {
        std::ranges::copy_if(name, std::back_inserter(letters), [](char c) { return c != '_'; });
    }
    return letters;
}

}  // namespace

std::vector<unsigned> true_characters(const GfxFont& font, const FontTraits& traits, unsigned code,
                                      std::span<const unsigned> stated) {
    if (stated.size() > 1) {
        return {};
    }
    const unsigned character = stated.empty() ? 0 : stated.front();
    if (traits.is_symbol && character >= 0xF020 && character <= 0xF0FF) {
        return {symbol_character(character - 0xF000)};
    }
    if (traits.is_pictorial && character != ' ' && character != 0xF020 &&
        (character < 0x2000 || character > 0x2BFF)) {
        return {U'•'};
    }
    // TeX's bitmap fonts name no characters, but keep their ligatures at known codes.
    if (const unsigned index = code - (code >= 27 ? 27 : 11);
        traits.is_bitmap && character < ' ' && index < 5) {
        return {0xFB00 + index};
    }
    const char* name =
        font.isCIDFont() ? nullptr
                         : static_cast<const Gfx8BitFont&>(font).getCharName(static_cast<int>(code & 0xFFU));
    return name == nullptr || name[0] == '\0' || name[1] == '\0' ? std::vector<unsigned>()
                                                                 : named_characters(name, character);
}

// Descriptors often leave out weight and pitch, so names count too, with TeX's short ones.
FontTraits traits_of(const GfxFont& font, XRef& objects) {
    std::string name = font.getName() ? font.getNameWithoutSubsetTag() : "";
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    const Widths widths = letter_widths(font);
    FontTraits traits{.is_vertical = font.getWMode() == GfxFont::WritingMode::Vertical,
                      .is_bitmap = font.getType() == fontType3,
                      .is_pictorial = has_any(name, {"wingding", "webding", "dingbat"}),
                      .is_symbol = name.starts_with("symbol")};
    if (font.getWeight() >= GfxFont::W600 || name.ends_with("-bd") || name.ends_with(".b") ||
        (has_thick_stems(font, objects) && !has_any(name, {"regu", "roman", "book"})) ||
        has_any(name, {"bold", "black", "heavy", "demi", "-medi", "cmbx", "cmssbx", "sfbx", "sfsx"})) {
        traits.style |= wire::bold;
    }
    if (font.isItalic() || name.ends_with("-it") || has_any(name, {"ital", "obli", "cmti", "cmmi", "sfti"})) {
        traits.style |= wire::italic;
    }
    // East Asian fonts have a fixed pitch too, of half or all of their size.
    if ((widths.are_equal && widths.mean > 0.505 && widths.mean < 0.65) ||
        (name.contains("mono") && !name.contains("monotype")) ||
        has_any(name, {"courier", "consol", "menlo", "monaco", "typewriter", "cmtt", "sftt", "sourcecode"})) {
        traits.style |= wire::monospace;
    }
    // A Type 3 font may be drawn in any unit. Letters are about half as wide as their size.
    if (traits.is_bitmap && widths.mean > 0 && (widths.mean < 0.3 || widths.mean > 1.1)) {
        traits.scale = widths.mean / 0.56;
    }
    return traits;
}

}  // namespace recount::pdf
