#pragma once

#include <span>
#include <string_view>

#include "api/operation.hpp"
#include "domain/skill.hpp"

namespace recount {

/// By its ID, its name, a former name or an alias. Throws if there is none.
[[nodiscard]] Skill require_skill(Workspace& workspace, std::span<const Skill> skills, std::string_view name);

constexpr std::size_t default_quotes = 10;
/// The skill with its reasons and at most `limit` quotes.
[[nodiscard]] Json explain_skill(Workspace& workspace, std::string_view name, std::size_t limit);

}  // namespace recount
