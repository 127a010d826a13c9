#include "api/entity_rows.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/fact_rows.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "query/entities.hpp"
#include "store/entities.hpp"
#include "store/redirects.hpp"

namespace recount {
namespace {

Json mention_to_json(Store& store, const Mention& mention) {
    const MentionAudit audit = audit_of(store, mention.id);
    const auto nominee_to_json = [&](const auto& nominee) {
        return Json::object({{"id", nominee.first},
                             {"name", load_entity_name(store, entity_with_id(store, nominee.first)).name},
                             {"tier", nominee.second}});
    };
    return Json::object({{"name", mention.name},
                         {"alias", Json::text_or_null(mention.alias)},
                         {"account", Json::text_or_null(mention.account)},
                         {"entity", load_entity_name(store, mention.entity).id},
                         {"by", name_of(audit.maker)},
                         {"reason", audit.reason},
                         {"nominees", Json::array_of(audit.nominees, nominee_to_json)},
                         {"truncated", audit.is_truncated},
                         {"promiscuous", audit.is_promiscuous}});
}

Json decision_to_json(const EntityDecision& decision) {
    return Json::object({{"kind", decision.kind},
                         {"first", to_json(decision.first)},
                         {"second", to_json(decision.second)},
                         {"by", decision.maker},
                         {"reason", Json::text_or_null(decision.reason)},
                         {"recorded_at", decision.recorded}});
}

}  // namespace

Json to_json(const Entity& entity) {
    return Json::object({{"id", entity.name.id},
                         {"name", entity.name.name},
                         {"aliases", entity.aliases()},
                         {"summary", Json::text_or_null(entity.summary)},
                         {"facts", entity.facts},
                         {"owner", entity.is_owner()}});
}

Json show_entity(Store& store, std::string_view id) {
    const Entity entity = load_entity(store, require_entity(store, id).key);
    return to_json(entity)
        .set("kind", "entity")
        .set("members", Json::array_of(members_of(store, entity.name.key),
                                       [](const EntityName& member) { return to_json(member); }))
        .set("mentions",
             Json::array_of(entity.mentions,
                            [&](const Mention& mention) { return mention_to_json(store, mention); }))
        .set("decisions", Json::array_of(decisions_about(store, entity.name.key), decision_to_json));
}

void export_entities(const Call& call) {
    const Filter filter = call.arguments.filter();
    require_keys(filter, "Entities", {"name"});
    each_entity(call.workspace.store(), [&](const Entity& entity) {
        throw_if_stopped();
        if (passes(filter, [&](std::string_view /*key*/, std::string_view name) {
                return name == fold_case(entity.name.name);
            })) {
            call.observer.row(to_json(entity));
        }
    });
}

EntityName require_entity(Store& store, std::string_view name) {
    std::vector<EntityName> found = find_entities(store, name);
    if (found.empty()) {
        fail(ErrorCode::not_found, suggestion_for(store, name),
             "`recount entities` lists entities with their IDs.");
    }
    // A namesake without facts is listed nowhere, so it is not the one that the user means.
    const auto has_no_facts = [&](const EntityName& one) { return load_entity(store, one.key).facts == 0; };
    if (!has_no_facts(found.front())) {
        std::erase_if(found, has_no_facts);
    }
    if (found.size() > 1) {
        fail_as_ambiguous(store, fmt::format("Several entities are called \"{}\".", name), found);
    }
    return found.front();
}

void fail_as_ambiguous(Store& store, std::string_view problem, std::span<const EntityName> entities) {
    constexpr std::size_t most_listed = 20;
    constexpr std::size_t summary_bytes = 80;
    std::string choices = "Give one of these IDs:";
    for (const EntityName& entity : entities.first(std::min(entities.size(), most_listed))) {
        choices += fmt::format("\n  {}  {}: {}", entity.id, one_line(entity.name),
                               utf8_prefix(load_entity(store, entity.key).summary, summary_bytes));
    }
    fail(ErrorCode::usage, std::string(problem), choices);
}

}  // namespace recount
