#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "query/ranking.hpp"
#include "query/search.hpp"

namespace recount {

/// What the model made of one query, so that a ranking that deepens has nothing read twice.
using Logits = std::map<ChunkId, float>;

/// Puts the best candidates in the model's order, with its probabilities as their scores. The rest follow in
/// the order that they had, and score no higher.
void rerank(Store& store, const Reranking& reranking, std::string_view query, Logits& logits,
            std::vector<Ranked>& best_first);

}  // namespace recount
