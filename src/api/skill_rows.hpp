#pragma once

#include <span>
#include <string_view>

#include "base/json_output.hpp"
#include "store/skills.hpp"

namespace recount {

/// Its related skills are those of `shown`, so that a hidden one is not named.
[[nodiscard]] Json to_json(const Skill& skill, std::span<const Skill> shown);
[[nodiscard]] Json to_json(const CitedRecord& record);

/// Those that are not hidden and have a level.
[[nodiscard]] std::vector<Skill> visible_skills(std::vector<Skill> skills);

}  // namespace recount
