#pragma once

#include <span>
#include <vector>

#include "convert/pdf/phrase.hpp"
#include "convert/pdf/wire.hpp"

namespace recount::pdf {

/// Whether the font has told which character the glyph is.
[[nodiscard]] bool is_readable(const wire::Glyph& glyph);

/// Phrases from glyphs that run level, in the order of drawing.
[[nodiscard]] std::vector<Phrase> phrases_of(std::span<const wire::Glyph> glyphs);

/// The first step of that: runs of glyphs that touch and share a style. A word may be several such pieces.
[[nodiscard]] std::vector<Word> pieces_of(std::span<const wire::Glyph> glyphs);

}  // namespace recount::pdf
