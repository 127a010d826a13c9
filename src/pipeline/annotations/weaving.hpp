#pragma once

#include <span>

#include "domain/chunk.hpp"
#include "pipeline/annotations/anchors.hpp"

namespace recount {

/// Puts the text of each anchor's annotation after the passage that has the anchor, as passages of their own.
/// The part's chunks stay as they are, and so keep their IDs, vectors and extractions.
[[nodiscard]] ChunkedPart weave(ChunkedPart part, std::span<const Anchor> anchors);

}  // namespace recount
