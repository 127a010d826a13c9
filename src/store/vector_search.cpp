#include "store/vector_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "store/code_block.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

/// In a smaller store, every chunk may be about the query.
constexpr std::size_t fewest_with_unrelated = 100;
constexpr float highest_unrelated = 0.8F;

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
    if (chunks_.size() >= fewest_with_unrelated) {
        unrelated_ = std::clamp(farthest_cosine(), 0.0F, highest_unrelated);
    }
}

float VectorSearch::farthest_cosine() const {
    const auto last = std::ranges::lower_bound(distance_ends_, chunks_.size());
    float lowest = 1;
    for (std::size_t at = last == distance_ends_.begin() ? 0 : *std::prev(last); at < chunks_.size(); ++at) {
        lowest = std::min(lowest, probe_.cosine(load_vector(store_, generation_, chunks_[at])));
    }
    return lowest;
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
                nominees.push_back({.chunk = chunks_[at], .score = similarity(chunks_[at]).value_or(0)});
            }
        }
        if (nominees.size() >= wanted) {
            break;
        }
    }
    std::ranges::sort(nominees, std::greater{}, &ScoredChunk::score);
    if (count > 0 && count < nominees.size()) {
        const float lowest = nominees[count - 1].score;
        std::erase_if(nominees, [lowest](const ScoredChunk& nominee) { return nominee.score < lowest; });
    }
    return nominees;
}

std::optional<float> VectorSearch::similarity(ChunkId chunk) const {
    const std::string bytes = load_vector(store_, generation_, chunk);
    return bytes.empty() ? std::nullopt
                         : std::optional((probe_.cosine(bytes) - unrelated_) / (1 - unrelated_));
}

std::string load_vector(Store& store, GenerationId generation, ChunkId chunk) {
    return store.db().text("SELECT bytes FROM vectors WHERE chunk = ? AND generation = ?",
                           {chunk, generation});
}

}  // namespace recount
