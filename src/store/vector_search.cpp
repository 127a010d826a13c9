#include "store/vector_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "store/code_block.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

/// Among more vectors, more come between a near one and its place by code.
std::size_t nominees_for(std::size_t count, std::size_t vectors) {
    constexpr std::size_t fewest = 400;
    return std::max({fewest, 3 * count, static_cast<std::size_t>(2 * std::sqrt(vectors))});
}

}  // namespace

VectorSearch::VectorSearch(Store& store, GenerationId generation, std::span<const float> vector)
    : store_(store), generation_(generation), probe_(vector) {
    require_vector_size(store, generation, vector.size());
    std::string packed;
    std::vector<std::uint32_t> distances;
    for (const sql::Row row :
         store.db().query("SELECT chunks, codes FROM code_blocks WHERE generation = ?", {generation})) {
        packed += row.view(0);
        probe_.add_distances(row.view(1), distances);
    }
    if (distances.size() != count_packed_chunks(packed)) {
        fail(ErrorCode::store, "The vector index is damaged.",
             "Run `recount check`, or search --by keyword.");
    }
    // A counting sort. Each entry is first where its distance starts, and ends as where it ends.
    distance_ends_.resize((3 * vector.size()) + 1);
    for (const std::uint32_t distance : distances) {
        ++distance_ends_[distance];
    }
    std::exclusive_scan(distance_ends_.begin(), distance_ends_.end(), distance_ends_.begin(), std::size_t{0});
    chunks_.resize(distances.size());
    for (std::size_t at = 0; at < distances.size(); ++at) {
        chunks_[distance_ends_[distances[at]]++] = packed_chunk(packed, at);
    }
}

std::vector<ScoredChunk> VectorSearch::nominate(std::size_t count,
                                                const std::function<bool(ChunkId)>& admits) const {
    const std::size_t wanted = nominees_for(count, chunks_.size());
    std::vector<ScoredChunk> nominees;
    std::size_t at = 0;
    // All of one distance or none, so that the order in which they were stored decides nothing.
    for (const std::size_t end : distance_ends_) {
        for (; at < end; ++at) {
            if (admits(chunks_[at])) {
                nominees.push_back({.chunk = chunks_[at], .score = cosine(chunks_[at]).value_or(0)});
            }
        }
        if (nominees.size() >= wanted) {
            break;
        }
    }
    return nominees;
}

std::optional<float> VectorSearch::cosine(ChunkId chunk) const {
    const std::string bytes = load_vector(store_, generation_, chunk);
    return bytes.empty() ? std::nullopt : std::optional(probe_.cosine(bytes));
}

std::string load_vector(Store& store, GenerationId generation, ChunkId chunk) {
    return store.db().text("SELECT bytes FROM vectors WHERE chunk = ? AND generation = ?",
                           {chunk, generation});
}

}  // namespace recount
