#include <fmt/format.h>

#include "api/entity_rows.hpp"
#include "api/fact_rows.hpp"
#include "base/text.hpp"
#include "pipeline/reconcile.hpp"
#include "store/entities.hpp"
#include "store/fact_reading.hpp"
#include "store/merge_proposals.hpp"
#include "store/redirects.hpp"

namespace recount {
namespace {

constexpr std::size_t default_k = 20;
constexpr std::string_view list_hint = "`recount review` lists the items with their IDs.";

// A proposal's ID is "mrg_" and the 16 characters of each entity's, so it outlasts later merges.
constexpr std::size_t prefix_length = 4;
constexpr std::size_t entity_length = 16;

Answer list_items(const Call& call) {
    Store& store = call.workspace.store();
    const auto snapshot = store.snapshot();
    const std::size_t k = std::min<std::size_t>(call.arguments.count("k").value_or(default_k), 1U << 30U);
    Json merges = Json::array();
    std::size_t seen = 0;
    each_open_proposal(store, [&](const EntityName& from, const EntityName& into, std::string_view reason) {
        if (++seen <= k) {
            merges.push(
                Json::object({{"id", "mrg_" + from.id.substr(prefix_length) + into.id.substr(prefix_length)},
                              {"from", to_json(load_entity(store, from.key))},
                              {"into", to_json(load_entity(store, into.key))},
                              {"reason", reason}}));
        }
        return seen <= k;
    });
    const std::vector<Fact> facts = doubted_facts(store, k + 1);
    return finish_answer(
        store,
        Json::object({{"merges", merges},
                      {"facts", to_json(store, std::span(facts).first(std::min(k, facts.size())))}}),
        seen == 0 && facts.empty(), seen > k || facts.size() > k);
}

EntityName end_of_proposal(Store& store, std::string_view id, std::size_t end) {
    const EntityId entity =
        id.starts_with("mrg_") && id.size() == prefix_length + (2 * entity_length)
            ? entity_with_id(store, fmt::format("ent_{}", id.substr(prefix_length + (end * entity_length),
                                                                    entity_length)))
            : EntityId{};
    if (!entity) {
        fail(ErrorCode::not_found, fmt::format("There is no item \"{}\".", id), std::string(list_hint));
    }
    return load_entity(store, entity).name;
}

Json decide_merge(const Call& call, std::string_view id, bool accepts) {
    Store& store = call.workspace.store();
    const EntityName from = end_of_proposal(store, id, 0);
    const EntityName into = end_of_proposal(store, id, 1);
    if (accepts) {
        return merge_and_describe(call, from, into);
    }
    if (from.key == into.key) {
        fail(ErrorCode::usage, fmt::format("The two of {} are merged already.", id),
             "`recount unmerge NAME` parts them.");
    }
    decide_apart(store, from.key, into.key, Maker::user, "");
    return Json::object({{"entity", to_json(load_entity(store, from.key))},
                         {"parted_from", to_json(load_entity(store, into.key))}});
}

Json decide_fact(const Call& call, std::string_view id, bool accepts) {
    Store& store = call.workspace.store();
    const Fact fact = require_fact(store, id);
    if (!fact.is_doubted) {
        fail(ErrorCode::usage, fmt::format("The fact {} is not in doubt.", id), std::string(list_hint));
    }
    decide_doubt(store, call.workspace.config(), fact.key, accepts);
    return Json::object({{"fact", to_json(store, require_fact(store, id))}});
}

Answer review(const Call& call) {
    if (!call.arguments.has("answer") && !call.arguments.has("items")) {
        return list_items(call);
    }
    const std::vector<std::string> items = call.arguments.texts("items");
    if (items.empty() || !call.arguments.has("answer")) {
        fail(ErrorCode::usage, "Give accept or reject, and the ID of an item.", std::string(list_hint));
    }
    const bool accepts = call.arguments.choice("answer") == "accept";
    auto transaction = call.workspace.store().transaction();
    const Json decided = Json::array_of(items, [&](const std::string& item) {
        const std::string id = ascii_lower(trim(item));
        return (id.starts_with("fct_") ? decide_fact(call, id, accepts) : decide_merge(call, id, accepts))
            .set("id", id)
            .set("accepted", accepts);
    });
    transaction.commit();
    return {.json = Json::object({{"decided", decided}})};
}

}  // namespace

Operation review_operation() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    return {"review",
            "List the proposed merges and the facts in doubt, or accept or reject some.",
            {{"answer", text, "ANSWER", "Leave it out to list the items.", positional, {"accept", "reject"}},
             {"items", texts, "ID", "The items that it answers.", positional},
             {"k", count, "N", "At most this many of each kind; 20 by default."}},
            true,
            review,
            Reach::served,
            "{}",
            "answer"};
}

}  // namespace recount
