#include "query/entities.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/entity_rows.hpp"
#include "api/fact_rows.hpp"
#include "base/text.hpp"
#include "pipeline/merges.hpp"
#include "store/entities.hpp"
#include "store/profiles.hpp"
#include "store/redirects.hpp"

namespace recount {
namespace {

constexpr std::size_t default_k = 50;

std::vector<EntityId> entities_by_name(Store& store, std::string_view name, std::size_t limit) {
    std::vector<EntityName> found = find_entities(store, name);
    found.append_range(find_similar_entities(store, name, limit));
    std::vector<EntityId> keys;
    for (const EntityName& entity : found) {
        if (!std::ranges::contains(keys, entity.key) && load_entity(store, entity.key).facts > 0) {
            keys.push_back(entity.key);
        }
    }
    return keys;
}

std::vector<EntityId> entities_by_meaning(Workspace& workspace, std::string_view description,
                                          std::size_t limit) {
    const Embedder* embedder = require(workspace.embedder(Download::if_missing));
    if (embedder == nullptr) {
        fail(ErrorCode::usage, "Meaning cannot be searched while embedding.provider is none.",
             "Leave out --by.");
    }
    return entities_near(workspace.store(), embedder->generation(),
                         require(embedder->embed_query(description)), limit);
}

Answer entities(const Call& call) {
    Store& store = call.workspace.store();
    const auto snapshot = store.snapshot();
    const std::string name(trim(call.arguments.text("name")));
    const bool by_meaning = call.arguments.choice("by") == "meaning";
    const std::size_t k = std::min<std::size_t>(call.arguments.count("k").value_or(default_k), 1U << 30U);
    std::vector<EntityId> found;
    if (name.empty()) {
        found = list_entities(store, k + 1);
    } else {
        found = by_meaning ? entities_by_meaning(call.workspace, name, k + 1)
                           : entities_by_name(store, name, k + 1);
    }
    const bool truncated = found.size() > k;
    found.resize(std::min(found.size(), k));
    const Json rows =
        Json::array_of(found, [&](EntityId entity) { return to_json(load_entity(store, entity)); });
    return finish_answer(store, Json::object({{"entities", rows}}), found.empty(), truncated,
                         found.empty() && !by_meaning ? name : "");
}

Answer merge(const Call& call) {
    Store& store = call.workspace.store();
    auto transaction = store.transaction();
    const EntityName from = require_entity(store, call.arguments.text("from"));
    const EntityName into = require_entity(store, call.arguments.text("into"));
    const Json answer = merge_and_describe(call, from, into);
    transaction.commit();
    return {.json = answer};
}

EntityName require_member(Store& store, std::string_view name) {
    const std::vector<EntityName> merged = find_merged_entities(store, name);
    if (merged.size() > 1) {
        fail_as_ambiguous(store, fmt::format("Several merged entities are called \"{}\".", name), merged);
    }
    if (merged.size() == 1) {
        return merged.front();
    }
    const EntityName root = require_entity(store, name);
    if (const std::vector<EntityName> members = members_of(store, root.key); !members.empty()) {
        fail_as_ambiguous(
            store, fmt::format("\"{}\" was not merged into another; others were merged into it.", name),
            members);
    }
    fail(ErrorCode::usage, fmt::format("\"{}\" was not merged into another.", name),
         fmt::format("`recount show {}` says how it got its names.", root.id));
}

Answer unmerge(const Call& call) {
    Store& store = call.workspace.store();
    auto transaction = store.transaction();
    const EntityName member = require_member(store, call.arguments.text("name"));
    const EntityId root = load_entity(store, member.key).name.key;
    unmerge_entity(store, call.workspace.config(), member.key);
    const Json answer = Json::object({{"entity", to_json(load_entity(store, member.key))},
                                      {"parted_from", to_json(load_entity(store, root))}});
    transaction.commit();
    return {.json = answer};
}

}  // namespace

Json merge_and_describe(const Call& call, const EntityName& from, const EntityName& into) {
    Store& store = call.workspace.store();
    if (from.key == into.key) {
        return Json::object({{"entity", to_json(load_entity(store, into.key))}, {"merged", Json()}});
    }
    const EntityId root = merge_entities(store, call.workspace.config(), from.key, into.key);
    return Json::object(
        {{"entity", to_json(load_entity(store, root))}, {"merged", to_json(root == into.key ? from : into)}});
}

std::vector<Operation> entity_operations() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    return {
        {"entities",
         "List the people and things that facts are about, or find them by name.",
         {{"name", words, "NAME", "A name, however it is spelt, or a part of one.", positional},
          {"by", text, "HOW", "With meaning, NAME describes what is sought.", option, {"name", "meaning"}},
          {"k", count, "N", "At most this many; 50 by default."}},
         false,
         entities,
         Reach::served},
        {"merge",
         "Say that two entities are one. It can be undone.",
         {{"from", text, "FROM", "The name or ID of the one that becomes an alias.", required_positional},
          {"into", text, "INTO", "That of the one that stays.", required_positional}},
         true,
         merge,
         Reach::served},
        {"unmerge",
         "Part an entity from the one that it was merged into.",
         {{"name", words, "NAME", "Its name or ID.", required_positional}},
         true,
         unmerge,
         Reach::served},
        review_operation(),
    };
}

}  // namespace recount
