#pragma once

#include "facts/rules.hpp"
#include "pipeline/config.hpp"
#include "skills/taxonomy.hpp"

namespace recount {

// Each is the built-in data with the user's file from the store's folder. A fault in that is thrown.
[[nodiscard]] Predicates load_predicates(const Config& config);
[[nodiscard]] FactRules load_fact_rules(const Config& config);
[[nodiscard]] Taxonomy load_taxonomy(const Config& config);

/// Adds a line to the user's predicates, unless that would leave them unreadable.
void add_predicate(const Config& config, std::string_view line);

}  // namespace recount
