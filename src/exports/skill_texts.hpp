#pragma once

#include <string>

#include "exports/skill_view.hpp"

namespace recount {

/// A flowchart of the strongest skills under their domains, with dotted lines between related ones.
[[nodiscard]] std::string skills_as_mermaid(const SkillView& view);

/// A profile that fits one page.
[[nodiscard]] std::string skills_as_markdown(const SkillView& view);

/// "3, independent", and whether the owner set that level or hides the skill.
[[nodiscard]] std::string standing_of(const Skill& skill);

}  // namespace recount
