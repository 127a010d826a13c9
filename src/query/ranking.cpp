#include "query/ranking.hpp"

#include <algorithm>
#include <set>

namespace recount {

Ranking rank(Scope& scope, const Evidence& evidence, std::size_t depth) {
    const auto admits = [&](ChunkId chunk) {
        return evidence.keywords.has_phrases(chunk) && scope.admits(chunk);
    };
    const auto by_words =
        evidence.by_keyword ? evidence.keywords.nominate(depth, admits) : std::vector<ScoredChunk>{};
    auto by_meaning =
        evidence.vectors != nullptr ? evidence.vectors->nominate(depth, admits) : std::vector<ScoredChunk>{};
    std::ranges::sort(by_meaning, std::greater{}, &ScoredChunk::score);
    by_meaning.resize(std::min(depth, by_meaning.size()));
    std::set<ChunkId> pool;
    for (const auto& nominees : {by_words, by_meaning}) {
        for (const ScoredChunk& nominee : nominees) {
            pool.insert(nominee.chunk);
        }
    }
    Ranking ranking{.is_complete = by_words.size() < depth && by_meaning.size() < depth};
    for (const ChunkId chunk : pool) {
        const float words = by_words.empty() ? 0 : evidence.keywords.of(chunk) / by_words.front().score;
        const auto cosine = by_meaning.empty() ? std::nullopt : evidence.vectors->cosine(chunk);
        if (auto occurrence = scope.occurrence(chunk)) {
            ranking.best_first.push_back(
                {.occurrence = std::move(*occurrence), .score = words + cosine.value_or(words)});
        }
    }
    std::ranges::sort(ranking.best_first, [](const Ranked& left, const Ranked& right) {
        return left.score != right.score ? left.score > right.score
                                         : comes_before(left.occurrence, right.occurrence);
    });
    return ranking;
}

}  // namespace recount
