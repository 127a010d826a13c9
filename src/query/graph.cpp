#include "query/graph.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace recount {
namespace {

/// A search for paths reads no more edges than this.
constexpr std::size_t edge_budget = 200'000;

std::vector<Fact> edges_of(Store& store, const FactRequest& request, EntityId entity, std::size_t limit) {
    FactFilter filter = request.filter;
    filter.entities = {entity};
    filter.only_relations = true;
    return list_facts(store, filter, request.today, limit);
}

const EntityName& other_end(const Fact& edge, EntityId entity) {
    return edge.subject.key == entity ? edge.object : edge.subject;
}

/// A breadth-first search from one end.
struct Front {
    explicit Front(EntityId origin) : reached{{origin, {}}}, rim{origin} {}

    std::map<EntityId, std::vector<Fact>> reached;  ///< With the edges that lead one hop back.
    std::set<EntityId> rim;

    void advance(Store& store, const FactRequest& request, std::size_t& budget) {
        std::set<EntityId> next;
        for (const EntityId entity : rim) {
            for (Fact& edge : edges_of(store, request, entity, budget)) {
                --budget;
                const EntityId other = other_end(edge, entity).key;
                if (!reached.contains(other) || next.contains(other)) {
                    next.insert(other);
                    reached[other].push_back(std::move(edge));
                }
            }
        }
        rim = std::move(next);
    }

    /// From the origin to the entity.
    [[nodiscard]] std::vector<std::vector<Fact>> paths_to(EntityId end, std::size_t limit) const {
        std::vector<std::vector<Fact>> whole;
        std::vector<std::pair<EntityId, std::vector<Fact>>> partial = {{end, {}}};
        while (!partial.empty() && whole.size() < limit) {
            const auto [entity, path] = std::move(partial.back());
            partial.pop_back();
            if (reached.at(entity).empty()) {
                whole.push_back(path);
            }
            for (const Fact& edge : reached.at(entity)) {
                std::vector<Fact> longer = {edge};
                longer.append_range(path);
                partial.emplace_back(other_end(edge, entity).key, std::move(longer));
            }
        }
        return whole;
    }
};

std::vector<std::vector<Fact>> join_fronts(const Front& out, const Front& back, std::size_t limit) {
    std::vector<std::vector<Fact>> paths;
    for (const EntityId middle : out.rim) {
        if (!back.rim.contains(middle)) {
            continue;
        }
        for (const std::vector<Fact>& head : out.paths_to(middle, limit)) {
            for (const std::vector<Fact>& tail : back.paths_to(middle, limit - paths.size())) {
                std::vector<Fact>& path = paths.emplace_back(head);
                path.insert(path.end(), tail.rbegin(), tail.rend());
            }
        }
    }
    return paths;
}

}  // namespace

Graph neighbours(Store& store, const FactRequest& request, const EntityName& start, std::size_t hops) {
    const auto snapshot = store.snapshot();
    Graph graph{.nodes = {{.entity = start}}};
    std::set<EntityId> reached = {start.key};
    std::set<EntityId> expanded;
    for (std::size_t index = 0; index < graph.nodes.size() && !graph.truncated; ++index) {
        const Node node = graph.nodes[index];
        if (node.hops == hops) {
            break;
        }
        for (Fact& edge : edges_of(store, request, node.entity.key, request.k + 1)) {
            const EntityName& other = other_end(edge, node.entity.key);
            if (expanded.contains(other.key)) {
                continue;
            }
            graph.truncated = graph.edges.size() == request.k;
            if (graph.truncated) {
                break;
            }
            if (reached.insert(other.key).second) {
                graph.nodes.push_back({.entity = other, .hops = node.hops + 1});
            }
            graph.edges.push_back(std::move(edge));
        }
        expanded.insert(node.entity.key);
    }
    graph.edges = with_rivals(store, std::move(graph.edges), request.filter.believed_at);
    return graph;
}

Paths find_paths(Store& store, const FactRequest& request, EntityId start, EntityId goal, std::size_t hops) {
    const auto snapshot = store.snapshot();
    Front out(start);
    Front back(goal);
    std::size_t budget = edge_budget;
    Paths found;
    for (std::size_t hop = 0; hop < hops && found.paths.empty() && budget > 0; ++hop) {
        (out.rim.size() <= back.rim.size() ? out : back).advance(store, request, budget);
        found.paths = join_fronts(out, back, request.k + 1);
    }
    found.truncated = found.paths.size() > request.k || budget == 0;
    found.paths.resize(std::min(found.paths.size(), request.k));
    return found;
}

}  // namespace recount
