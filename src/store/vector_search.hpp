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

    /// At least the `count` most similar chunks that `admits` lets through, if there are so many, with their
    /// cosines, in no order. Codes nominate many more than that, and all of those are returned.
    [[nodiscard]] std::vector<ScoredChunk> nominate(std::size_t count,
                                                    const std::function<bool(ChunkId)>& admits) const;

    /// Nothing where the chunk has no vector yet.
    [[nodiscard]] std::optional<float> cosine(ChunkId chunk) const;

private:
    Store& store_;
    GenerationId generation_;
    VectorProbe probe_;
    std::vector<ChunkId> chunks_;             ///< Nearest code first.
    std::vector<std::size_t> distance_ends_;  ///< Where the chunks of each distance end.
};

/// Quantised; empty where the chunk has none.
[[nodiscard]] std::string load_vector(Store& store, GenerationId generation, ChunkId chunk);

}  // namespace recount
