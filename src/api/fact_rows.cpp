#include "api/fact_rows.hpp"

#include <fmt/format.h>

#include "api/claim_rows.hpp"
#include "api/rows.hpp"
#include "base/text.hpp"
#include "pipeline/claims.hpp"
#include "pipeline/data_files.hpp"
#include "pipeline/facts.hpp"
#include "query/entities.hpp"
#include "store/absence.hpp"
#include "store/claims.hpp"
#include "store/derivations.hpp"
#include "store/embedding_plan.hpp"

namespace recount {
namespace {

constexpr std::size_t most_history = 1000;
constexpr std::size_t most_suggestions = 3;

std::string today() {
    return to_iso_date(Time::now());
}

Json grounds_to_json(ClaimReader& reader, const Grounds& grounds) {
    return Json::object({{"stance", name_of(grounds.stance)},
                         {"counts", grounds.counts},
                         {"state", name_of(grounds.state)},
                         {"aspect", name_of(grounds.aspect)},
                         {"backend", grounds.backend},
                         {"reason", Json::text_or_null(grounds.reason)},
                         {"claim", to_json(reader.read(grounds.occurrence))}});
}

/// A day alone means its end, so that what was ingested on it counts.
std::optional<Time> time_of_belief(const Arguments& arguments) {
    constexpr std::int64_t day_ms = 86'400'000;
    return arguments.date("believed_at").transform([&](DateBound bound) {
        bound.time.unix_ms += arguments.text("believed_at").contains(':') ? 0 : day_ms - 1;
        return bound.time;
    });
}

}  // namespace

std::string suggestion_for(Store& store, std::string_view name) {
    std::vector<std::string> names;
    for (const EntityName& entity : find_similar_entities(store, name, most_suggestions)) {
        names.push_back(fmt::format("\"{}\"", entity.name));
    }
    return fmt::format("No entity is called \"{}\".{}", name,
                       names.empty() ? "" : fmt::format(" Did you mean {}?", join(names, " or ")));
}

Json to_json(const EntityName& entity) {
    return entity.key ? Json::object({{"id", entity.id}, {"name", entity.name}}) : Json();
}

Json to_json(Store& store, const Fact& fact) {
    const Belief& belief = fact.belief;
    const bool has_unknown_end = belief.valid_to.empty() && belief.until != open_ended;
    Json json = Json::object({
        {"id", fact.id},
        {"kind", fact.object.key ? "relation" : "observation"},
        {"subject", to_json(fact.subject)},
        {"predicate", fact.predicate},
        {"object", to_json(fact.object)},
        {"value", fact.object.key ? Json() : Json::text_or_null(fact.value)},
        {"statement", fact.statement()},
        {"valid_from", Json::text_or_null(belief.valid_from)},
        {"valid_to", Json::text_or_null(belief.valid_to)},
        {"over_by", has_unknown_end ? Json(belief.until) : Json()},
        {"holds", fact.holds(today())},
        {"believed_from", belief.believed_from},
        {"invalidated_at", fact.invalidated_at},
        {"support", belief.support},
        {"against", belief.against},
        {"contradicts", belief.rivals},
        {"backend", fact.is_by_model ? "model" : "rules"},
        {"in_doubt", fact.is_doubted},
    });
    add_derivation(json, derivation_of_fact(store, fact.key));
    return json;
}

Json to_json(Store& store, std::span<const Fact> facts) {
    return Json::array_of(facts, [&](const Fact& fact) { return to_json(store, fact); });
}

Json to_json(Store& store, const LoggedBelief& logged) {
    Json cause;
    if (logged.cause) {
        const CitedClaim claim = ClaimReader(store).read(logged.cause);
        cause = Json::object({{"id", claim.id},
                              {"text", claim.claim.text},
                              {"source", claim.passage.source},
                              {"current", claim.is_current}});
        add_derivation(cause, claim.passage.location.derivation);
    }
    return Json::object({{"id", fmt::format("chg_{}", logged.number)},
                         {"recorded_at", logged.recorded},
                         {"change", name_of(logged.change)},
                         {"fact", to_json(store, logged.fact)},
                         {"cause", cause}});
}

Json explain(Store& store, const Fact& fact, std::size_t limit) {
    std::vector<Grounds> grounds = grounds_of(store, fact.key, limit + 1);
    const bool truncated = grounds.size() > limit;
    grounds.resize(std::min(grounds.size(), limit));
    const std::vector<Fact> group = with_rivals(store, {fact}, {});
    ClaimReader reader(store);
    return Json::object({
        {"kind", "fact"},
        {"fact", to_json(store, fact)},
        {"rivals", to_json(store, std::span(group).subspan(1))},
        {"evidence",
         Json::array_of(grounds, [&](const Grounds& one) { return grounds_to_json(reader, one); })},
        {"history", Json::array_of(read_log(store, {.fact = fact.key, .limit = most_history}),
                                   [&](const LoggedBelief& logged) { return to_json(store, logged); })},
        {"truncated", truncated},
    });
}

Fact require_fact(Store& store, std::string_view id) {
    std::optional<Fact> fact = find_fact(store, ascii_lower(trim(id)));
    if (!fact) {
        fail(ErrorCode::not_found, fmt::format("There is no fact \"{}\".", id),
             "`recount facts` lists facts with their IDs.");
    }
    return std::move(*fact);
}

FactRequest fact_request(const Call& call, std::size_t default_k) {
    const Arguments& arguments = call.arguments;
    FactRequest request{.query = std::string(trim(arguments.text("query"))),
                        .filter = {.believed_at = time_of_belief(arguments)},
                        .today = today(),
                        .k = arguments.count("k").value_or(default_k)};
    if (const std::optional<DateBound> at = arguments.date("at")) {
        request.filter.at = to_iso_date(at->time);
    }
    if (arguments.has("predicate")) {
        request.filter.predicate =
            load_predicates(call.workspace.config()).find(arguments.text("predicate")).predicate.name;
    }
    return request;
}

Parameter at_parameter() {
    return {"at", Parameter::Type::text, "DATE", "Only facts that can have held on this date, or today."};
}

const Embedder* embedder_if_useful(Workspace& workspace) {
    return active_generation(workspace.store()) ? workspace.embedder(Download::if_missing).value_or(nullptr)
                                                : nullptr;
}

Answer finish_answer(Store& store, Json json, bool is_empty, bool truncated, std::string_view unknown_name) {
    const std::int64_t claims = pending_extractions(store);
    const std::int64_t facts = pending_facts(store);
    std::vector<std::string> notes;
    std::string_view cause = unknown_name.empty() ? "no_match" : "unknown_entity";
    if (!store.exists()) {
        notes.push_back(absence_note(store));
    } else if (!unknown_name.empty()) {
        notes.push_back(suggestion_for(store, unknown_name));
    }
    if (claims + facts > 0 || !store.exists()) {
        cause = "not_processed";
    }
    json.set("truncated", truncated)
        .set("pending", Json::object({{"claims", claims}, {"facts", facts}}))
        .set("empty", is_empty ? Json(cause) : Json())
        .set("notes", notes);
    return {.json = json};
}

}  // namespace recount
