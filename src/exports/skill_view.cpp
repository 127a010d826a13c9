#include "exports/skill_view.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "exports/pages.hpp"
#include "store/curation.hpp"
#include "store/skills.hpp"

namespace recount {
namespace {

constexpr std::size_t id_length = 16;
constexpr std::string_view other_domain = "Other";

/// The hour and the offset would tell when and where the owner works.
std::optional<Time> day_of(const std::optional<Time>& time) {
    return time.and_then([](Time exact) { return parse_time(to_iso_date(exact)); });
}

/// A model can make a name of anything in a source, such as "Mentoring Ivo".
bool has_public_name(const Skill& skill, const Taxonomy& taxonomy, const Curation& curation) {
    return curation.names.contains(skill.key) || taxonomy.find(skill.name);
}

Skill public_part(const Skill& skill, std::span<const std::string> domains) {
    // The key and the ID would give away the name that it had before.
    std::string key = fold_case(skill.name);
    std::string id = "skl_" + sha256(key).abbreviated(id_length);
    return {.key = std::move(key),
            .id = std::move(id),
            .name = skill.name,
            .domain = std::ranges::contains(domains, skill.domain) ? skill.domain : std::string(other_domain),
            .level = skill.level,
            .scored_level = skill.level,
            .confidence = skill.confidence,
            .first_seen = day_of(skill.first_seen),
            .last_seen = day_of(skill.last_seen),
            .evidence = skill.evidence,
            .documents = skill.documents,
            .centrality = skill.centrality,
            .related = skill.related,
            .is_by_model = skill.is_by_model,
            // A level that the owner set must not pass for one that was measured.
            .is_locked = skill.is_locked};
}

/// `keys` has the new key of each skill that stays, by its old one.
void keep_related(std::vector<Skill>& skills, const std::map<std::string, std::string>& keys) {
    for (Skill& skill : skills) {
        std::erase_if(skill.related, [&](const std::string& key) { return !keys.contains(key); });
        for (std::string& key : skill.related) {
            key = keys.at(key);
        }
    }
}

}  // namespace

SkillView::SkillView(Store& store, const Taxonomy& taxonomy, Audience audience)
    : store_(store), audience_(audience), skills_(list_skills(store)) {
    std::erase_if(skills_, [](const Skill& skill) { return skill.level == 0; });
    if (audience == Audience::everyone) {
        make_public(taxonomy);
        return;
    }
    std::map<std::string, std::string> keys;
    for (const Skill& skill : skills_) {
        keys.emplace(skill.key, skill.key);
    }
    keep_related(skills_, keys);
}

void SkillView::make_public(const Taxonomy& taxonomy) {
    const std::vector<std::string> domains = taxonomy.domains();
    std::map<std::string, std::string> keys;
    const Curation curation = load_curation(store_);
    int unknown = 0;
    for (const Skill& skill : std::exchange(skills_, {})) {
        if (skill.is_hidden) {
            continue;
        }
        if (has_public_name(skill, taxonomy, curation)) {
            keys.emplace(skill.key, skills_.emplace_back(public_part(skill, domains)).key);
        } else {
            ++unknown;
        }
    }
    keep_related(skills_, keys);
    std::ranges::stable_sort(skills_, [](const Skill& a, const Skill& b) {
        return std::tie(a.domain, b.level) < std::tie(b.domain, a.level);
    });
    if (unknown > 0) {
        notes_.push_back(
            fmt::format("Left out {} that the taxonomy does not know, since a model's name for a skill can "
                        "hold a person's. "
                        "To publish one, rename it, or add it to the store's skills.txt.",
                        count_in_words(unknown, "skill")));
    }
}

const Skill& SkillView::related(std::string_view key) const {
    return *std::ranges::find(skills_, key, &Skill::key);
}

std::vector<const Skill*> SkillView::strongest(std::size_t limit) const {
    std::vector<const Skill*> best;
    best.reserve(skills_.size());
    for (const Skill& skill : skills_) {
        best.push_back(&skill);
    }
    std::ranges::stable_sort(best, std::greater{}, [](const Skill* skill) {
        return std::tie(skill->level, skill->documents, skill->evidence);
    });
    best.resize(std::min(best.size(), limit));
    return best;
}

std::vector<CitedRecord> SkillView::records(const Skill& skill, std::size_t limit) const {
    return audience_ == Audience::owner ? records_of(store_, skill, limit) : std::vector<CitedRecord>();
}

}  // namespace recount
