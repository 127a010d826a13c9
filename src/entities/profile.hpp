#pragma once

#include <string>
#include <vector>

#include "domain/fact.hpp"

namespace recount {

/// Says who or what an entity is, by some of its facts. The past is in it, with its dates, and nothing in it
/// depends on today's. Empty without a fact.
[[nodiscard]] std::string write_summary(EntityId entity, std::vector<Fact> facts);

}  // namespace recount
