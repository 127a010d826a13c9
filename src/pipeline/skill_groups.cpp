#include "pipeline/skill_groups.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "store/curation.hpp"

namespace recount {
namespace {

constexpr std::size_t most_related = 5;

void add_ties(Store& store, const SkillGroups& groups, Skill& skill) {
    std::map<std::string_view, std::int64_t> shared;
    for (const SkillCandidate& candidate : groups.by_key.at(skill.key).candidates) {
        for (const auto& [other, passages] : ties_of(store, candidate.id)) {
            if (const auto key = groups.keys.find(other);
                key != groups.keys.end() && key->second != skill.key) {
                shared[key->second] += passages;
                skill.ties += passages;
            }
        }
    }
    std::vector<std::pair<std::string_view, std::int64_t>> closest(shared.begin(), shared.end());
    std::ranges::stable_sort(closest, std::greater{}, [](const auto& tie) { return tie.second; });
    for (const auto& [key, passages] : std::span(closest).first(std::min(closest.size(), most_related))) {
        skill.related.emplace_back(key);
    }
}

/// Models write "Python programming" for "Python".
std::string_view without_filler(std::string_view name) {
    for (const std::string_view filler : {" programming", " development", " language", " skills"}) {
        if (ascii_lower(name).ends_with(filler)) {
            return name.substr(0, name.size() - filler.size());
        }
    }
    return name;
}

KnownSkill known_as(const Taxonomy& taxonomy, const SkillCandidate& candidate) {
    const std::string& name = candidate.canonical.empty() ? candidate.name : candidate.canonical;
    return taxonomy.find(candidate.name)
        .or_else([&] { return taxonomy.find(name); })
        .or_else([&] { return taxonomy.find(without_filler(name)); })
        .value_or(
            KnownSkill{.name = name,
                       .domain = candidate.domain.empty() ? std::string(unknown_domain) : candidate.domain});
}

}  // namespace

SkillGroups group_candidates(Store& store, const Taxonomy& taxonomy, bool all) {
    const Curation curation = load_curation(store);
    SkillGroups groups;
    for (SkillCandidate& candidate : list_candidates(store)) {
        KnownSkill known = known_as(taxonomy, candidate);
        const std::string own_key = fold_case(known.name);
        const std::string key = curation.root_of(own_key);
        SkillGroup& group = groups.by_key[key];
        if (key == own_key || group.known.name.empty()) {
            group.known = key == own_key ? std::move(known) : known_as(taxonomy, {.name = key});
        }
        // A candidate that moves changes the related skills of others too.
        all = all || (!candidate.skill.empty() && candidate.skill != key);
        group.is_due = group.is_due || candidate.is_due;
        groups.keys[candidate.id] = candidate.skill = key;
        group.candidates.push_back(std::move(candidate));
    }
    for (const auto& [key, name, domain] : list_skill_names(store)) {
        SkillGroup& group = groups.by_key[key];
        group.is_due = group.is_due || group.known.name != name || group.known.domain != domain;
    }
    for (auto& [key, group] : groups.by_key) {
        group.is_due = group.is_due || all;
    }
    return groups;
}

MeasuredSkill measure_skill(Store& store, const SkillGroups& groups, const std::string& key) {
    const SkillGroup& group = groups.by_key.at(key);
    std::vector<Sighting> sightings;
    for (const SkillCandidate& candidate : group.candidates) {
        append_sightings(store, candidate.id, sightings);
    }
    const Measures measures = measure(std::move(sightings));
    Skill skill{.key = key,
                .name = group.known.name,
                .domain = group.known.domain,
                .confidence = measures.confidence,
                .first_seen = measures.first,
                .last_seen = measures.last,
                .evidence = measures.records,
                .documents = measures.documents};
    add_ties(store, groups, skill);
    return {.skill = std::move(skill), .measures = measures};
}

}  // namespace recount
