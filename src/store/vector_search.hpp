#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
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

class VectorNeighbours;

/// One vector against those of a generation. For use inside one snapshot.
class VectorSearch {
public:
    /// Fails with `ErrorCode::unavailable` where the size is not the generation's.
    VectorSearch(Store& store, GenerationId generation, std::span<const float> vector);
    ~VectorSearch();

    /// The `count` most similar chunks that `admits` lets through, best first, and those that tie with the
    /// last.
    [[nodiscard]] std::vector<ScoredChunk> nominate(std::size_t count,
                                                    const std::function<bool(ChunkId)>& admits) const;

    /// The cosine, stretched so that 0 is as unlike as any chunk of the store: some models give even
    /// unrelated texts a cosine of 0.7. Nothing where the chunk has no vector yet.
    [[nodiscard]] std::optional<float> similarity(ChunkId chunk) const;

private:
    [[nodiscard]] float stretched(float cosine) const { return (cosine - unrelated_) / (1 - unrelated_); }

    Store& store_;
    GenerationId generation_;
    VectorProbe probe_;
    std::unique_ptr<VectorNeighbours> neighbours_;
    float unrelated_ = 0;                         ///< The cosine that counts as 0.
    mutable std::map<ChunkId, float> nominated_;  ///< Ranking asks again for the similarity of each.
};

/// Quantised; empty where the chunk has none.
[[nodiscard]] std::string load_vector(Store& store, GenerationId generation, ChunkId chunk);

}  // namespace recount
