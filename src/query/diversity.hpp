#pragma once

#include <vector>

#include "query/ranking.hpp"
#include "store/store.hpp"

namespace recount {

/// Reorders the best results by maximal marginal relevance: each is the one that is most relevant and least
/// like those before it. Likeness is by the generation's vectors, or by shared terms where one is missing.
void diversify(Store& store, GenerationId generation, std::vector<Ranked>& best_first);

}  // namespace recount
