#include <algorithm>

#include <fmt/format.h>

#include "api/skill_rows.hpp"
#include "api/skills.hpp"
#include "base/text.hpp"
#include "pipeline/data_files.hpp"
#include "pipeline/scoring.hpp"
#include "store/curation.hpp"

namespace recount {
namespace {

constexpr std::size_t longest_name = 200;

std::string new_name(std::string_view given, const Skill& skill, std::span<const Skill> skills) {
    std::string name = one_line(given);
    if (name.empty() || name.size() > longest_name) {
        fail(ErrorCode::usage, fmt::format("rename needs a new name of at most {} bytes.", longest_name));
    }
    for (const Skill& other : skills) {
        if (other.key != skill.key && fold_case(other.name) == fold_case(name)) {
            fail(ErrorCode::usage, fmt::format("There is a skill \"{}\" already.", other.name),
                 "To make the two one, use `recount curate merge`.");
        }
    }
    return name;
}

std::string level_given(std::string_view given, const Skill& skill) {
    const auto* named = std::ranges::find(level_names, ascii_lower(trim(given)));
    const std::int64_t level =
        given.empty() ? skill.level : parse_integer(given).value_or(named - level_names.begin());
    if (level < 0 || level >= std::ssize(level_names)) {
        fail(ErrorCode::usage, fmt::format("A level is 0 to 5, not \"{}\".", given));
    }
    return std::to_string(level);
}

/// A skill that was merged into another is in the graph no more, and has only its old name.
CurationStep unmerging(Workspace& workspace, const std::string& name) {
    const Curation curation = load_curation(workspace.store());
    const std::optional<KnownSkill> known = load_taxonomy(workspace.config()).find(name);
    for (const auto& [key, into] : curation.merges) {
        const auto renamed = curation.names.find(key);
        if (key == fold_case(known ? known->name : name) ||
            (renamed != curation.names.end() && fold_case(renamed->second) == fold_case(name))) {
            return {.action = CurationAction::unmerge, .skill = key};
        }
    }
    fail(ErrorCode::not_found, fmt::format("\"{}\" was not merged into another skill.", name));
}

/// The last step that stands, of the skill if one is named.
CurationStep undoing(Workspace& workspace, const std::string& name) {
    const Curation curation = load_curation(workspace.store());
    const std::string key =
        name.empty() ? "" : require_skill(workspace, list_skills(workspace.store()), name).key;
    const auto last = std::ranges::find_last_if(curation.steps, [&](const CurationStep& step) {
        return key.empty() || curation.root_of(step.skill) == key;
    });
    if (last.empty()) {
        fail(ErrorCode::not_found, "There is nothing to undo.");
    }
    return {.action = CurationAction::undo,
            .skill = last.front().skill,
            .value = std::to_string(last.front().number)};
}

CurationStep step_of(const Call& call) {
    const auto action =
        from_name<CurationAction>(call.arguments.choice("action")).value_or(CurationAction::undo);
    const std::string name = one_line(call.arguments.text("skill"));
    const std::string value = call.arguments.text("value");
    using enum CurationAction;
    if ((name.empty() && action != undo) ||
        (!value.empty() && action != rename && action != merge && action != lock)) {
        fail(ErrorCode::usage, fmt::format("{} takes one skill.", name_of(action)),
             "Put a name of several words in quotes.");
    }
    if (action == undo || action == unmerge) {
        return action == undo ? undoing(call.workspace, name) : unmerging(call.workspace, name);
    }
    const std::vector<Skill> skills = list_skills(call.workspace.store());
    const Skill skill = require_skill(call.workspace, skills, name);
    CurationStep step{.action = action, .skill = skill.key};
    if (action == rename) {
        step.value = new_name(value, skill, skills);
    } else if (action == lock) {
        step.value = level_given(value, skill);
    } else if (action == merge) {
        step.value = value.empty() ? skill.key : require_skill(call.workspace, skills, value).key;
        if (step.value == skill.key) {
            fail(ErrorCode::usage,
                 "merge needs two different skills: the one that goes, and the one that stays.");
        }
    }
    return step;
}

Answer curate(const Call& call) {
    Store& store = call.workspace.store();
    auto transaction = store.transaction();
    const CurationStep step = step_of(call);
    add_curation(store, step);
    settle_skills(store, call.workspace.config());
    const std::vector<Skill> skills = list_skills(store);
    const auto skill = std::ranges::find(skills, load_curation(store).root_of(step.skill), &Skill::key);
    transaction.commit();
    return {.json = Json::object(
                {{"action", name_of(step.action)},
                 {"skill", skill == skills.end() ? Json() : to_json(*skill, visible_skills(skills))}})};
}

}  // namespace

Operation curate_operation() {
    using enum Parameter::Place;
    constexpr Parameter::Type text = Parameter::Type::text;
    return {"curate",
            "Hide, rename or merge a skill, lock its level, or undo that. It outlasts scoring.",
            {{"action", text, "ACTION", "What to do.", required_positional, all_names<CurationAction>()},
             {"skill", text, "SKILL", "Its name or ID.", positional},
             {"value", text, "VALUE", "The new name, the skill to merge it into, or the level.", positional}},
            true,
            curate,
            Reach::served};
}

}  // namespace recount
