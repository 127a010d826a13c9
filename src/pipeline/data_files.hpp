#pragma once

#include "facts/rules.hpp"
#include "pipeline/config.hpp"
#include "skills/taxonomy.hpp"

namespace recount {

/// What the user may add to the built-in data, among the store's files.
constexpr auto data_files = std::to_array<std::string_view>({"predicates.txt", "patterns.txt", "skills.txt"});

// Each is the built-in data with the user's file. A fault in that is thrown.
[[nodiscard]] Predicates load_predicates(const Config& config);
[[nodiscard]] FactRules load_fact_rules(const Config& config);
[[nodiscard]] Taxonomy load_taxonomy(const Config& config);

/// Fails, and changes nothing, where the text cannot be read as such a file.
void replace_data_file(const Config& config, std::string_view name, const std::string& text);
/// Adds a line to the user's predicates, unless that would leave them unreadable.
void add_predicate(const Config& config, std::string_view line);

}  // namespace recount
