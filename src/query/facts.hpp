#pragma once

#include <string>
#include <vector>

#include "inference/embedder.hpp"
#include "store/fact_reading.hpp"

namespace recount {

struct FactRequest {
    std::string query;  ///< Empty for all that the filter admits.
    FactFilter filter;
    std::string today;
    std::size_t k = 0;
};

struct FactAnswer {
    /// A disagreement is never cut: a fact's rivals follow it, even past `k` and the filter.
    std::vector<Fact> facts;
    bool truncated = false;
};

/// What holds now comes first. With a query, those are chosen that bear on it most.
[[nodiscard]] FactAnswer find_facts(Store& store, const Embedder* embedder, const FactRequest& request);

/// By relevance alone, without rivals: the facts of the claims that a search finds, and of the entities that
/// the query names.
[[nodiscard]] std::vector<Fact> rank_facts(Store& store, const Embedder* embedder,
                                           const FactRequest& request);

/// Puts after each fact those of its rivals that have not come yet.
[[nodiscard]] std::vector<Fact> with_rivals(Store& store, std::vector<Fact> facts,
                                            std::optional<Time> believed_at);

}  // namespace recount
