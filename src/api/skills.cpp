#include "api/skills.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/running.hpp"
#include "api/skill_rows.hpp"
#include "base/text.hpp"
#include "pipeline/data_files.hpp"
#include "pipeline/skills.hpp"
#include "store/curation.hpp"
#include "store/extractions.hpp"

namespace recount {
namespace {

Answer skills(const Call& call) {
    Store& store = call.workspace.store();
    const auto snapshot = store.snapshot();
    const std::vector<Skill> all = list_skills(store);
    const std::vector<Skill> shown = call.arguments.flag("all") ? all : visible_skills(all);
    const std::string wanted = fold_case(trim(call.arguments.text("query")));
    std::vector<Skill> found = shown;
    std::erase_if(found, [&](const Skill& skill) {
        return std::cmp_less(skill.level, call.arguments.count("min_level").value_or(0)) ||
               !(fold_case(skill.name).contains(wanted) || fold_case(skill.domain).contains(wanted));
    });
    const std::int64_t pending = pending_skills(store) + count_due_parts(store);
    const std::string_view cause = pending > 0 || !store.exists() ? "not_processed" : "no_match";
    return {.json = Json::object(
                {{"skills", Json::array_of(found, [&](const Skill& skill) { return to_json(skill, shown); })},
                 {"truncated", false},
                 {"pending", Json::object({{"skills", pending}})},
                 {"empty", found.empty() ? Json(cause) : Json()}})};
}

Answer score(const Call& call) {
    const ScoreMode mode =
        from_name<ScoreMode>(call.arguments.choice("mode")).value_or(ScoreMode::incremental);
    Summary summary;
    Json run = pipeline_for(call).score(mode, summary);
    run.set("model_calls", summary.model_calls)
        .set("model_tokens", summary.model_tokens)
        .set("notes", summary.notes);
    return {.json = run, .verdict = answer_with(summary).verdict};
}

}  // namespace

Skill require_skill(Workspace& workspace, std::span<const Skill> skills, std::string_view name) {
    const std::string folded = fold_case(one_line(name));
    const std::optional<KnownSkill> known = load_taxonomy(workspace.config()).find(folded);
    const std::string key = load_curation(workspace.store()).root_of(known ? fold_case(known->name) : folded);
    auto found = std::ranges::find_if(
        skills, [&](const Skill& one) { return one.id == folded || fold_case(one.name) == folded; });
    found = found != skills.end() ? found : std::ranges::find(skills, key, &Skill::key);
    if (found != skills.end()) {
        return *found;
    }
    std::vector<std::string> names;
    std::ranges::transform(skills, std::back_inserter(names), &Skill::name);
    const std::string meant = known ? "" : nearest(name, names);
    fail(ErrorCode::not_found, fmt::format("There is no evidence for a skill \"{}\".", name),
         meant.empty() ? "`recount skills` lists the skills, and `recount facts` the facts with their IDs."
                       : fmt::format("Did you mean \"{}\"?", meant));
}

Json explain_skill(Workspace& workspace, std::string_view name, std::size_t limit) {
    Store& store = workspace.store();
    const auto snapshot = store.snapshot();
    const std::vector<Skill> all = list_skills(store);
    Skill skill = require_skill(workspace, all, name);
    if (skill.is_locked) {
        skill.reasons.push_back(
            fmt::format("You locked its level. The evidence gives {}.", skill.scored_level));
    }
    const std::vector<CitedRecord> records = records_of(store, skill, limit);
    return Json::object(
        {{"kind", "skill"},
         {"skill", to_json(skill, visible_skills(all))},
         {"reasons", skill.reasons},
         {"evidence", Json::array_of(records, [](const CitedRecord& record) { return to_json(record); })},
         {"truncated", std::ssize(records) < skill.evidence}});
}

std::vector<Operation> skill_operations() {
    using enum Parameter::Type;
    std::vector<Parameter> scoring = {
        {"mode",
         text,
         "MODE",
         "Score only what has changed, or all.",
         Parameter::Place::option,
         {"incremental", "full"}},
        {"parallel_scores", count, "N", "How many calls to the chat model may run at once."},
        model_parameters().front(),
        consent_parameter(),
    };
    return {
        {"skills",
         "Show what the owner can do, how well and how recently.",
         {{"query", words, "WORDS", "Only skills with this in their name or domain.",
           Parameter::Place::positional},
          {"min_level", count, "N", "Only from this level up."},
          {"all", flag, "", "Also hidden skills, and those at level 0."}},
         false,
         skills,
         Reach::served},
        {"score", "Score the skills from their stored evidence.", std::move(scoring), true, score,
         Reach::local},
        curate_operation(),
    };
}

}  // namespace recount
