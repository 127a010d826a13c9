#include <algorithm>
#include <csignal>

#include "api/running.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "pipeline/annotations/annotating.hpp"
#include "pipeline/claims.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/facts.hpp"
#include "pipeline/metadata.hpp"
#include "pipeline/skills.hpp"
#include "store/census.hpp"
#include "store/check.hpp"
#include "store/model_calls.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

Json tally_to_json(const Tally& tally) {
    Json json = Json::object();
    for (const auto& [name, count] : tally) {
        json.set(name, count);
    }
    return json;
}

Json calls_to_json(const CallTotals& totals) {
    return Json::object({{"stage", totals.stage},
                         {"model", totals.model},
                         {"calls", totals.calls},
                         {"failed", totals.failed},
                         {"prompt_tokens", totals.prompt_tokens},
                         {"completion_tokens", totals.completion_tokens}});
}

/// progress.json, if there is one. A run that was killed could not say so itself.
Json progress_of(const Store& store) {
    JsonParser parser;
    const std::string text =
        attempt([&] { return read_file(store.folder() / "progress.json"); }).value_or("");
    const JsonValue progress = parser.parse(text).value_or(JsonValue());
    const bool is_gone =
        ::kill(static_cast<pid_t>(progress["pid"].integer().value_or(0)), 0) != 0 && errno == ESRCH;
    Json json = Json::object();
    for (const auto& [name, value] : progress.members()) {
        const bool was_killed = is_gone && name == "state" && value.text() == "running";
        json.set(name, was_killed ? Json("interrupted") : Json::raw(value.dump()));
    }
    return progress ? json : Json();
}

Answer status(const Call& call) {
    Store& store = call.workspace.store();
    const Census census = take_census(store);
    const std::int64_t unembedded = pending_embeddings(store, call.workspace.config());
    return {.json = Json::object({
                {"store", store.name()},
                {"exists", store.exists()},
                {"format", census.format},
                {"bytes", census.bytes},
                {"documents", census.documents},
                {"passages", census.passages},
                {"chunks", census.chunks},
                {"claims", census.claims},
                {"entities", census.entities},
                {"facts", census.facts},
                {"skills", census.skills},
                {"model_calls", Json::array_of(sum_calls(store), calls_to_json)},
                {"families", tally_to_json(census.documents_by_family)},
                {"materials", tally_to_json(census.materials_by_status)},
                {"pending", Json::object({{"embed", unembedded},
                                          {"pictures", pending_pictures(store, call.workspace.config())},
                                          {"links", pending_links(store, call.workspace.config())},
                                          {"metadata", pending_fields(store, call.workspace.config())},
                                          {"claims", pending_extractions(store)},
                                          {"facts", pending_facts(store)},
                                          {"skills", pending_skills(store)},
                                          {"embed_claims", pending_embeddings(store, call.workspace.config(),
                                                                              Corpus::claims)}})},
                {"waiting_for", Json::text_or_null(unembedded > 0 ? embedding_obstacle(store) : "")},
                {"work", tally_to_json(census.jobs_by_state)},
                {"owners", list_owners(store)},
                {"progress", progress_of(store)},
                {"last_ingest", census.last_run.empty() ? Json() : Json::raw(census.last_run)},
            })};
}

Answer check(const Call& call) {
    const std::vector<std::string> problems = check_store(existing_store(call));
    return {.json = Json::object({{"ok", problems.empty()}, {"problems", problems}}),
            .verdict = problems.empty() ? Answer::Verdict::done : Answer::Verdict::failed};
}

Answer settings(const Call& call) {
    const auto setting_to_json = [](const auto& entry) {
        const Setting& setting = find_setting(entry.first, {});
        return Json::object({{"key", entry.first},
                             {"value", entry.second},
                             {"default", setting.default_value},
                             {"help", setting.help}});
    };
    return {.json = Json::object(
                {{"settings", Json::array_of(call.workspace.settings().values(), setting_to_json)}})};
}

}  // namespace

std::vector<Operation> health_operations() {
    return {
        {"status", "Say what the store holds, and what is pending.", {}, false, status, Reach::served},
        {"check",
         "Verify the whole store. The exit status is 1 if it is damaged.",
         {},
         false,
         check,
         Reach::served},
        doctor_operation(),
        {"settings", "List every setting with its value.", {}, false, settings, Reach::local},
    };
}

}  // namespace recount
