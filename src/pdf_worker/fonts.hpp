#pragma once

#include <cstdint>
#include <span>
#include <vector>

class GfxFont;
class XRef;

namespace recount::pdf {

struct FontTraits {
    std::uint16_t style = 0;  ///< The bits of `wire::Glyph::style`.
    double scale = 1;         ///< From the size that the page states to the size that is seen.
    bool is_vertical = false;
    bool is_bitmap = false;
    bool is_pictorial = false;  ///< Its letters stand for bullets, arrows and the like.
    bool is_symbol = false;     ///< The font of that name, whose letters are Greek.
};

[[nodiscard]] FontTraits traits_of(const GfxFont& font, XRef& objects);

/// What a glyph stands for, where fonts are known to state something else or nothing. Empty if `stated`
/// stands.
[[nodiscard]] std::vector<unsigned> true_characters(const GfxFont& font, const FontTraits& traits,
                                                    unsigned code, std::span<const unsigned> stated);

}  // namespace recount::pdf
