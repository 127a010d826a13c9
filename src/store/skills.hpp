#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "domain/skill.hpp"
#include "store/store.hpp"

namespace recount {

/// The whole graph, hidden skills and those at level 0 included: by domain, then the strongest first.
[[nodiscard]] std::vector<Skill> list_skills(Store& store);

/// The most telling first, and one from each document before a second from any.
[[nodiscard]] std::vector<CitedRecord> records_of(Store& store, const Skill& skill, std::size_t limit);

}  // namespace recount
