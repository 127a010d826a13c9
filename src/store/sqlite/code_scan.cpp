#include "store/sqlite/code_scan.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "store/sqlite/code_block.hpp"

namespace recount::sqlite {
namespace {

/// Among more vectors, more come between a near one and its place by code.
std::size_t nominees_for(std::size_t count, std::size_t vectors) {
    constexpr std::size_t fewest = 400;
    return std::max({fewest, 3 * count, static_cast<std::size_t>(2 * std::sqrt(vectors))});
}

}  // namespace

CodeScan::CodeScan(Store& store, GenerationId generation, std::size_t dimensions, const VectorProbe& probe)
    : store_(store), generation_(generation), probe_(probe) {
    std::string packed;
    std::vector<std::uint32_t> distances;
    for (const sql::Row row :
         store.db().query("SELECT chunks, codes FROM code_blocks WHERE generation = ?", {generation})) {
        packed += row.view(0);
        probe_.add_distances(row.view(1), distances);
    }
    if (distances.size() != count_packed_chunks(packed)) {
        fail(ErrorCode::store, "The vector index is damaged.",
             "Run `recount rebuild`, or search --by keyword.");
    }
    // A counting sort. Each entry is first where its distance starts, and ends as where it ends.
    distance_ends_.resize((3 * dimensions) + 1);
    for (const std::uint32_t distance : distances) {
        ++distance_ends_[distance];
    }
    std::exclusive_scan(distance_ends_.begin(), distance_ends_.end(), distance_ends_.begin(), std::size_t{0});
    chunks_.resize(distances.size());
    for (std::size_t at = 0; at < distances.size(); ++at) {
        chunks_[distance_ends_[distances[at]]++] = packed_chunk(packed, at);
    }
}

ScoredChunk CodeScan::measure(ChunkId chunk) const {
    return {.chunk = chunk, .score = probe_.cosine(load_vector(store_, generation_, chunk))};
}

std::vector<ScoredChunk> CodeScan::farthest() const {
    const auto last = std::ranges::lower_bound(distance_ends_, chunks_.size());
    std::vector<ScoredChunk> found;
    for (std::size_t at = last == distance_ends_.begin() ? 0 : *std::prev(last); at < chunks_.size(); ++at) {
        found.push_back(measure(chunks_[at]));
    }
    return found;
}

std::vector<ScoredChunk> CodeScan::nearest(std::size_t count,
                                           const std::function<bool(ChunkId)>& admits) const {
    const std::size_t wanted = nominees_for(count, chunks_.size());
    std::vector<ScoredChunk> nominees;
    std::size_t at = 0;
    // All of one distance or none, so that the order in which they were stored decides nothing.
    for (const std::size_t end : distance_ends_) {
        for (; at < end; ++at) {
            if (admits(chunks_[at])) {
                nominees.push_back(measure(chunks_[at]));
            }
        }
        if (nominees.size() >= wanted) {
            break;
        }
    }
    return nominees;
}

}  // namespace recount::sqlite
