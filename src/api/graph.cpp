#include "query/graph.hpp"

#include <fmt/format.h>

#include "api/fact_rows.hpp"
#include "query/entities.hpp"

namespace recount {
namespace {

constexpr std::size_t default_edges = 100;
constexpr std::size_t default_paths = 10;
constexpr std::size_t default_path_hops = 4;
constexpr std::size_t most_hops = 8;

/// Without a key if nothing has that name.
EntityName only_entity(Store& store, const std::string& name) {
    const std::vector<EntityName> found = find_entities(store, name);
    if (found.size() > 1) {
        fail(ErrorCode::usage, fmt::format("{} entities are called \"{}\".", found.size(), name),
             "Give the ID of one; `recount entities NAME` lists them.");
    }
    return found.empty() ? EntityName{} : found.front();
}

Answer paths(const Call& call, const EntityName& start) {
    Store& store = call.workspace.store();
    const EntityName goal = only_entity(store, call.arguments.text("to"));
    if (start.key && start.key == goal.key) {
        fail(ErrorCode::usage, fmt::format("Both ends of the path are {}.", start.name),
             "Name another entity, or leave out --to for its neighbours.");
    }
    Paths found;
    if (start.key && goal.key) {
        found = find_paths(store, fact_request(call, default_paths), start.key, goal.key,
                           call.arguments.count("hops").value_or(default_path_hops));
    }
    const Json json = Json::object({{"entity", to_json(start)},
                                    {"to", to_json(goal)},
                                    {"paths", Json::array_of(found.paths, [&](const std::vector<Fact>& path) {
                                         return to_json(store, path);
                                     })}});
    return finish_answer(store, json, found.paths.empty(), found.truncated,
                         start.key && goal.key ? "" : call.arguments.text(start.key ? "to" : "name"));
}

Answer graph(const Call& call) {
    if (call.arguments.count("hops") > most_hops) {
        fail(ErrorCode::usage, fmt::format("--hops is at most {}.", most_hops));
    }
    Store& store = call.workspace.store();
    const auto snapshot = store.snapshot();
    const EntityName start = only_entity(store, call.arguments.text("name"));
    if (call.arguments.has("to")) {
        return paths(call, start);
    }
    Graph found;
    if (start.key) {
        found = neighbours(store, fact_request(call, default_edges), start,
                           call.arguments.count("hops").value_or(1));
    }
    const auto node_to_json = [](const Node& node) { return to_json(node.entity).set("hops", node.hops); };
    const Json json = Json::object({{"entity", to_json(start)},
                                    {"nodes", Json::array_of(found.nodes, node_to_json)},
                                    {"edges", to_json(store, found.edges)}});
    return finish_answer(store, json, found.edges.empty(), found.truncated,
                         start.key ? "" : call.arguments.text("name"));
}

}  // namespace

Operation graph_operation() {
    using enum Parameter::Type;
    return {"graph",
            "Show an entity's neighbours, or the shortest paths from it to another.",
            {{"name", words, "NAME", "An entity's name or ID.", Parameter::Place::required_positional},
             {"to", text, "NAME", "Find paths to this entity."},
             {"hops", count, "N", "How far to go; 1 for neighbours and 4 for paths, unless given."},
             {"k", count, "N", "At most this many edges or paths; 100 or 10 unless given."},
             {"predicate", text, "NAME", "Only edges with this predicate."},
             at_parameter()},
            false,
            graph,
            Reach::served};
}

}  // namespace recount
