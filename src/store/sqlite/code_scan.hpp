#pragma once

#include "store/indexes.hpp"

namespace recount::sqlite {

/// Scans every binary code, and measures only the nearest vectors.
class CodeScan final : public VectorNeighbours {
public:
    CodeScan(Store& store, GenerationId generation, std::size_t dimensions, const VectorProbe& probe);

    [[nodiscard]] std::vector<ScoredChunk> farthest() const override;
    [[nodiscard]] std::vector<ScoredChunk> nearest(std::size_t count,
                                                   const std::function<bool(ChunkId)>& admits) const override;

private:
    [[nodiscard]] ScoredChunk measure(ChunkId chunk) const;

    Store& store_;
    GenerationId generation_;
    const VectorProbe& probe_;
    std::vector<ChunkId> chunks_;             ///< Nearest code first.
    std::vector<std::size_t> distance_ends_;  ///< Where the chunks of each distance end.
};

}  // namespace recount::sqlite
