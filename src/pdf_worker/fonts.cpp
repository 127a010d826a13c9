#include "pdf_worker/fonts.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string>

#include <GfxFont.h>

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

}  // namespace

// Descriptors often leave out weight and pitch, so names count too, with TeX's short ones.
FontTraits traits_of(const GfxFont& font) {
    std::string name = font.getName() ? font.getNameWithoutSubsetTag() : "";
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    const Widths widths = letter_widths(font);
    FontTraits traits{.is_vertical = font.getWMode() == GfxFont::WritingMode::Vertical,
                      .is_bitmap = font.getType() == fontType3,
                      .is_pictorial = has_any(name, {"wingding", "webding"})};
    if (font.getWeight() >= GfxFont::W600 || name.ends_with("-bd") || name.ends_with(".b") ||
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
