#pragma once

#include <string_view>
#include <vector>

#include "skills/own_text.hpp"
#include "skills/taxonomy.hpp"

namespace recount {

/// Changes whenever `read_skills` may give other records.
[[nodiscard]] std::string skill_rules_basis();

/// The built-in back end. Candidates are the taxonomy's names. Usable from several threads.
[[nodiscard]] std::vector<SkillRecord> read_skills(const OwnText& passage, const Taxonomy& taxonomy);

}  // namespace recount
