#include "store/vector_search.hpp"

#include <algorithm>

#include "store/engine.hpp"
#include "store/indexes.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

/// In a smaller store, every chunk may be about the query.
constexpr std::int64_t fewest_with_unrelated = 100;
constexpr float highest_unrelated = 0.8F;

}  // namespace

VectorSearch::VectorSearch(Store& store, GenerationId generation, std::span<const float> vector)
    : store_(store), generation_(generation), probe_(vector) {
    require_vector_size(store, generation, vector.size());
    neighbours_ = store.db().engine().vectors().around(store, generation, vector, probe_);
    if (has_vectors(store, generation, fewest_with_unrelated)) {
        unrelated_ = highest_unrelated;
        for (const ScoredChunk& far : neighbours_->farthest()) {
            unrelated_ = std::clamp(far.score, 0.0F, unrelated_);
        }
    }
}

VectorSearch::~VectorSearch() = default;

std::vector<ScoredChunk> VectorSearch::nominate(std::size_t count,
                                                const std::function<bool(ChunkId)>& admits) const {
    std::vector<ScoredChunk> nominees = neighbours_->nearest(count, admits);
    for (ScoredChunk& nominee : nominees) {
        nominated_[nominee.chunk] = nominee.score = stretched(nominee.score);
    }
    std::ranges::sort(nominees, std::greater{}, &ScoredChunk::score);
    if (count > 0 && count < nominees.size()) {
        const float lowest = nominees[count - 1].score;
        std::erase_if(nominees, [lowest](const ScoredChunk& nominee) { return nominee.score < lowest; });
    }
    return nominees;
}

std::optional<float> VectorSearch::similarity(ChunkId chunk) const {
    if (const auto known = nominated_.find(chunk); known != nominated_.end()) {
        return known->second;
    }
    const std::string bytes = load_vector(store_, generation_, chunk);
    return bytes.empty() ? std::nullopt : std::optional(stretched(probe_.cosine(bytes)));
}

std::string load_vector(Store& store, GenerationId generation, ChunkId chunk) {
    return store.db().text("SELECT bytes FROM vectors WHERE chunk = ? AND generation = ?",
                           {chunk, generation});
}

}  // namespace recount
