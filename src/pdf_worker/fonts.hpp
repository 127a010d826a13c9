#pragma once

#include <cstdint>

class GfxFont;

namespace recount::pdf {

struct FontTraits {
    std::uint16_t style = 0;  ///< The bits of `wire::Glyph::style`.
    double scale = 1;         ///< From the size that the page states to the size that is seen.
    bool is_vertical = false;
    bool is_bitmap = false;
    bool is_pictorial = false;  ///< Its letters stand for bullets, arrows and the like.
};

[[nodiscard]] FontTraits traits_of(const GfxFont& font);

}  // namespace recount::pdf
