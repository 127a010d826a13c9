#pragma once

#include <map>
#include <optional>
#include <vector>

#include "query/ranking.hpp"

namespace recount {

struct Entrant {
    Occurrence occurrence;
    float words = 0;
    std::optional<float> meaning;  ///< Nothing where it has no vector.
    float lift = 0;                ///< From a neighbour.
    float share = 1;               ///< Of its score, that it keeps.
};

/// The chunks that a ranking chooses among, each with its scores by both methods.
class Pool {
public:
    Pool(Scope& scope, const Evidence& evidence) : scope_(scope), evidence_(evidence) {}

    [[nodiscard]] bool admits(ChunkId chunk) const;
    /// Null where the chunk has no passage in scope. An entrant stays where it is.
    Entrant* add(ChunkId chunk);
    [[nodiscard]] std::map<ChunkId, Entrant>& entrants() { return entrants_; }

    /// Scores are relative to the best, so this comes between a change to the pool and the next two.
    void find_best();
    /// At most 1.
    [[nodiscard]] float own_score(const Entrant& entrant) const;
    [[nodiscard]] std::vector<Ranked> in_order() const;

private:
    Scope& scope_;
    const Evidence& evidence_;
    std::map<ChunkId, Entrant> entrants_;
    float best_words_ = 0;
    float best_meaning_ = 0;
};

}  // namespace recount
