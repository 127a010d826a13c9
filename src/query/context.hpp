#pragma once

#include <vector>

#include "query/facts.hpp"
#include "query/search.hpp"

namespace recount {

/// What an agent should read before it answers: what is believed, what was claimed, and what was written.
struct Briefing {
    std::vector<Fact> facts;
    SearchAnswer claims;
    SearchAnswer passages;
    bool truncated = false;
};

/// The statements and texts together have at most `max_chars` code points.
[[nodiscard]] Briefing brief(Store& store, const Embedder* embedder, const FactRequest& request,
                             std::size_t max_chars);

}  // namespace recount
