#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "domain/ids.hpp"
#include "store/store.hpp"
#include "store/vector_scan.hpp"

namespace recount {

struct ScoredChunk {
    ChunkId chunk;
    float score = 0;
};

/// One vector against those of a generation. For use inside one snapshot.
class VectorSearch {
public:
    /// Scans every binary code. Fails with `ErrorCode::unavailable` where the size is not the generation's.
    VectorSearch(Store& store, GenerationId generation, std::span<const float> vector);

    /// The `count` most similar chunks that `admits` lets through, best first, and those that tie with the
    /// last.
    [[nodiscard]] std::vector<ScoredChunk> nominate(std::size_t count,
                                                    const std::function<bool(ChunkId)>& admits) const;

    /// The cosine, stretched so that 0 is as unlike as any chunk of the store: some models give even
    /// unrelated texts a cosine of 0.7. Nothing where the chunk has no vector yet.
    [[nodiscard]] std::optional<float> similarity(ChunkId chunk) const;

private:
    [[nodiscard]] float farthest_cosine() const;

    Store& store_;
    GenerationId generation_;
    VectorProbe probe_;
    std::vector<ChunkId> chunks_;             ///< Nearest code first.
    std::vector<std::size_t> distance_ends_;  ///< Where the chunks of each distance end.
    float unrelated_ = 0;                     ///< The cosine that counts as 0.
};

/// Quantised; empty where the chunk has none.
[[nodiscard]] std::string load_vector(Store& store, GenerationId generation, ChunkId chunk);

}  // namespace recount
