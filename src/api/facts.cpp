#include <algorithm>

#include <fmt/format.h>

#include "api/claim_rows.hpp"
#include "api/fact_rows.hpp"
#include "api/rows.hpp"
#include "api/running.hpp"
#include "api/skills.hpp"
#include "base/text.hpp"
#include "query/context.hpp"
#include "query/entities.hpp"
#include "store/claims.hpp"

namespace recount {
namespace {

constexpr std::size_t default_count = 100;
constexpr std::size_t default_chars = 6000;

/// All namesakes. Empty if the call names none, or nothing has that name.
std::vector<EntityId> entities_of(const Call& call) {
    std::vector<EntityId> keys;
    if (call.arguments.has("entity")) {
        std::ranges::transform(find_entities(call.workspace.store(), call.arguments.text("entity")),
                               std::back_inserter(keys), &EntityName::key);
    }
    return keys;
}

Answer facts(const Call& call) {
    Store& store = call.workspace.store();
    FactRequest request = fact_request(call, default_count);
    request.filter.entities = entities_of(call);
    if (call.arguments.has("entity") && request.filter.entities.empty()) {
        return finish_answer(store, Json::object({{"facts", Json::array()}}), true, false,
                             call.arguments.text("entity"));
    }
    const FactAnswer answer =
        find_facts(store, request.query.empty() ? nullptr : embedder_if_useful(call.workspace), request);
    return finish_answer(store, Json::object({{"facts", to_json(store, answer.facts)}}), answer.facts.empty(),
                         answer.truncated);
}

Answer why(const Call& call) {
    Store& store = existing_store(call);
    const auto snapshot = store.snapshot();
    if (const std::string id = call.arguments.text("id"); !ascii_lower(trim(id)).starts_with("fct_")) {
        return {.json =
                    explain_skill(call.workspace, id, call.arguments.count("k").value_or(default_quotes))};
    }
    return {.json = explain(store, require_fact(store, call.arguments.text("id")),
                            call.arguments.count("k").value_or(default_evidence))};
}

Answer changes(const Call& call) {
    Store& store = call.workspace.store();
    const auto snapshot = store.snapshot();
    const std::size_t count = call.arguments.count("k").value_or(default_count);
    LogRange range{.entities = entities_of(call), .limit = count + 1};
    if (const std::string since = call.arguments.text("since");
        since.starts_with("chg_") && parse_integer(since.substr(4))) {
        range.after_number = parse_integer(since.substr(4)).value_or(0);
    } else if (const std::optional<DateBound> bound = call.arguments.date("since")) {
        range.since = bound->time;
    }
    const bool is_unknown = call.arguments.has("entity") && range.entities.empty();
    std::vector<LoggedBelief> log = is_unknown ? std::vector<LoggedBelief>() : read_log(store, range);
    const bool truncated = log.size() > count;
    log.resize(std::min(log.size(), count));
    const Json rows = Json::array_of(log, [&](const LoggedBelief& logged) { return to_json(store, logged); });
    return finish_answer(store, Json::object({{"changes", rows}}), log.empty(), truncated,
                         is_unknown ? call.arguments.text("entity") : "");
}

/// An agent should be able to cite a fact without another call.
Json with_sources(Store& store, const Fact& fact) {
    constexpr std::size_t most_sources = 3;
    ClaimReader reader(store);
    Json sources = Json::array();
    for (const Grounds& grounds : grounds_of(store, fact.key, most_sources)) {
        if (grounds.counts) {
            const CitedClaim claim = reader.read(grounds.occurrence);
            Json source = Json::object({{"stance", name_of(grounds.stance)},
                                        {"claim", claim.id},
                                        {"source", claim.passage.source},
                                        {"asserted_at", claim.asserted_at}});
            add_derivation(source, claim.passage.location.derivation);
            sources.push(source);
        }
    }
    return to_json(store, fact).set("sources", sources);
}

Answer context(const Call& call) {
    Store& store = call.workspace.store();
    const FactRequest request = fact_request(call, default_count);
    const Briefing briefing = brief(store, embedder_if_useful(call.workspace), request,
                                    call.arguments.count("max_chars").value_or(default_chars));
    const auto hit_to_json = [](const Hit& hit) {
        return hit.claim ? to_json(*hit.claim) : to_json(hit.passage);
    };
    const Json json = Json::object({
        {"query", request.query},
        {"facts",
         Json::array_of(briefing.facts, [&](const Fact& fact) { return with_sources(store, fact); })},
        {"claims", Json::array_of(briefing.claims.hits, hit_to_json)},
        {"passages", Json::array_of(briefing.passages.hits, hit_to_json)},
    });
    const bool is_empty =
        briefing.facts.empty() && briefing.claims.hits.empty() && briefing.passages.hits.empty();
    return finish_answer(store, json, is_empty, briefing.truncated);
}

}  // namespace

std::vector<Operation> fact_operations() {
    using enum Parameter::Type;
    using enum Parameter::Place;
    const Parameter entity = {"entity", text, "NAME",
                              "Only facts with this entity at either end: a name, an ID or \"me\"."};
    const Parameter how_many = {"k", count, "N", "At most this many; 100 unless given."};
    return {
        {"facts",
         "List what is believed, and when it held: what holds now first.",
         {{"query", words, "QUERY", "Plain words.", positional},
          how_many,
          entity,
          {"predicate", text, "NAME", "Only facts with this predicate."},
          at_parameter(),
          {"believed_at", text, "TIME", "What was believed then, and not now."}},
         false,
         facts,
         Reach::served},
        {"why",
         "Show the evidence for a fact or a skill, down to the quote and page.",
         {{"id", words, "ID", "A fact's ID, or a skill's ID or name.", required_positional},
          {"k", count, "N",
           "At most this many pieces of evidence; 50 for a fact and 10 for a skill, unless given."}},
         false,
         why,
         Reach::served},
        {"changes",
         "List how beliefs have changed, the oldest change first.",
         {{"since", text, "TIME", "From this time on, or after the change with this ID."}, entity, how_many},
         false,
         changes,
         Reach::served},
        {"context",
         "Gather the facts, claims and passages that bear on a question, for an agent to read.",
         {{"query", words, "QUESTION", "Plain words.", required_positional},
          {"max_chars", count, "N", "How many characters of text they may have in all; 6,000 unless given."},
          at_parameter()},
         false,
         context,
         Reach::served},
    };
}

}  // namespace recount
