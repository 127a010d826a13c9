#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "chunk/pieces.hpp"
#include "chunk/sizes.hpp"

namespace recount {

/// Groups consecutive pieces, none larger than `size.max`, into chunks.
///
/// Filling chunks from the front would let one edit move every later boundary. Instead each boundary has a
/// strength, drawn from the text that follows it, and boundaries dissolve from the weakest up while the two
/// sides fit together. The strong ones that remain are anchors: an edit elsewhere leaves them in place.
[[nodiscard]] std::vector<std::span<const Piece>> pack(std::string_view markdown,
                                                       std::span<const Piece> pieces, ChunkSize size);

}  // namespace recount
