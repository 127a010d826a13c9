#pragma once

#include <vector>

#include "query/facts.hpp"

namespace recount {

struct Node {
    EntityName entity;
    std::size_t hops = 0;  ///< From the start.
};

struct Graph {
    std::vector<Node> nodes;
    std::vector<Fact> edges;  ///< Relations, with their rivals.
    bool truncated = false;
};

/// At most `request.k` edges within so many hops, the nearest first. Edges lead both ways.
[[nodiscard]] Graph neighbours(Store& store, const FactRequest& request, const EntityName& start,
                               std::size_t hops);

struct Paths {
    std::vector<std::vector<Fact>> paths;  ///< Each from the start to the goal.
    bool truncated = false;                ///< There are more, or the search was cut short.
};

/// At most `request.k` of the shortest ones.
[[nodiscard]] Paths find_paths(Store& store, const FactRequest& request, EntityId start, EntityId goal,
                               std::size_t hops);

}  // namespace recount
