#include "query/pool.hpp"

#include <algorithm>

namespace recount {
namespace {

/// Of a hybrid score; the rest is meaning's.
constexpr float keyword_share = 0.4F;

}  // namespace

bool Pool::admits(ChunkId chunk) const {
    return evidence_.keywords.has_phrases(chunk) && scope_.admits(chunk);
}

Entrant* Pool::add(ChunkId chunk) {
    if (const auto known = entrants_.find(chunk); known != entrants_.end()) {
        return &known->second;
    }
    auto occurrence = scope_.occurrence(chunk);
    if (!occurrence) {
        return nullptr;
    }
    const VectorSearch* vectors = evidence_.vectors;
    return &(entrants_[chunk] = {.occurrence = std::move(*occurrence),
                                 .words = evidence_.by_keyword ? evidence_.keywords.of(chunk) : 0,
                                 .meaning = vectors != nullptr ? vectors->similarity(chunk) : std::nullopt});
}

float Pool::own_score(const Entrant& entrant) const {
    const float words = best_words_ > 0 ? entrant.words / best_words_ : 0;
    if (evidence_.vectors == nullptr) {
        return words;
    }
    // One that waits for its vector is taken to do as well by meaning as by keyword.
    const float meaning = entrant.meaning.value_or(words * best_meaning_);
    return evidence_.by_keyword ? (keyword_share * words) + ((1 - keyword_share) * meaning) : meaning;
}

void Pool::find_best() {
    for (const auto& [chunk, entrant] : entrants_) {
        best_words_ = std::max(best_words_, entrant.words);
        best_meaning_ = std::max(best_meaning_, entrant.meaning.value_or(0));
    }
}

std::vector<Ranked> Pool::in_order() const {
    std::vector<Ranked> ranked;
    ranked.reserve(entrants_.size());
    for (const auto& [chunk, entrant] : entrants_) {
        ranked.push_back(
            {.occurrence = entrant.occurrence, .score = entrant.share * (own_score(entrant) + entrant.lift)});
    }
    std::ranges::sort(ranked, [](const Ranked& left, const Ranked& right) {
        return left.score != right.score ? left.score > right.score
                                         : comes_before(left.occurrence, right.occurrence);
    });
    return ranked;
}

}  // namespace recount
