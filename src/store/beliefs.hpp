#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "domain/fact.hpp"
#include "store/store.hpp"

namespace recount {

// The writing of facts. All of these run in the caller's transaction.

/// The current ones, in order.
[[nodiscard]] std::vector<Link> links_of(Store& store, FactId fact);
/// Links that are left out stay as history.
void replace_links(Store& store, FactId fact, std::span<const Link> before, std::span<const Link> after);
/// Whether any of what is linked as its support is still testimony.
[[nodiscard]] bool has_current_support(Store& store, FactId fact);

/// Adds or replaces its row, and gives it its key.
void save_fact(Store& store, Fact& fact, SlotId slot);
/// Logs the fact's belief as it is now.
void add_belief(Store& store, const Fact& fact, BeliefChange change, EvidenceId cause, Time recorded);
/// The number of the newest row of the log.
[[nodiscard]] std::int64_t count_beliefs(Store& store);
/// Adds to the counts of the entities at its ends, and makes their profiles due.
void touch_entities(Store& store, const Fact& fact, int added);

/// Logs the user's answer on a fact in doubt, and returns the evidence that it concerns.
[[nodiscard]] std::vector<EvidenceId> record_doubt_decision(Store& store, FactId fact, bool keeps);

/// Makes every fact due, with every occurrence whose evidence is in the wrong state, and counts each entity's
/// facts again.
void distrust_facts(Store& store);

}  // namespace recount
