#pragma once

#include <map>
#include <string>
#include <vector>

#include "skills/scoring.hpp"
#include "skills/taxonomy.hpp"
#include "store/skills.hpp"

namespace recount {

/// The candidates that are one skill, by today's taxonomy and the user's merges.
struct SkillGroup {
    KnownSkill known;
    std::vector<SkillCandidate> candidates;
    bool is_due = false;
};

struct SkillGroups {
    std::map<std::string, SkillGroup>
        by_key;  ///< A skill that is in the graph but has no candidate is here too.
    std::map<CandidateId, std::string> keys;
};

/// With `all`, every group is due. For use inside a snapshot, as is the next.
[[nodiscard]] SkillGroups group_candidates(Store& store, const Taxonomy& taxonomy, bool all);

struct MeasuredSkill {
    Skill skill;  ///< With all but its level and reasons.
    Measures measures;
};

[[nodiscard]] MeasuredSkill measure_skill(Store& store, const SkillGroups& groups, const std::string& key);

}  // namespace recount
