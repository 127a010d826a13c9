#pragma once

#include <span>

#include "query/query.hpp"
#include "query/ranking.hpp"
#include "query/search.hpp"

namespace recount {

/// How many hits the request can take at most.
[[nodiscard]] std::size_t hit_limit(const SearchRequest& request);

/// Takes hits in order, each text once, until the request's count or characters are used up.
[[nodiscard]] SearchAnswer select_hits(Store& store, const Query& query, const SearchRequest& request,
                                       std::span<const Ranked> best_first);

}  // namespace recount
