#pragma once

#include <span>

#include "domain/fact.hpp"
#include "facts/predicates.hpp"
#include "pipeline/config.hpp"
#include "store/store.hpp"

namespace recount {

// None of these calls a model, and all join the caller's transaction if there is one.

/// Adjudicates some of the slots that are due, and returns how many: 0 once there are none.
/// Adds the facts that came to be believed to `created`.
std::size_t reconcile_some(Store& store, const Predicates& predicates, std::int64_t& created);
/// Puts all evidence in the slot that today's merges and vocabulary give it, and makes every slot due.
void refile_all(Store& store, const Predicates& predicates);
/// The same for the evidence that names these entities, after their roots have changed.
void refile_entities(Store& store, const Predicates& predicates, std::span<const EntityId> entities);

// For commands that must leave the facts right when they return.

/// Takes back the evidence of claims that are no longer current, and adjudicates every slot that is due.
void settle_facts(Store& store, const Config& config);
/// The same, after these entities' roots have changed.
void settle_entities(Store& store, const Config& config, std::span<const EntityId> entities);
/// The user's answer on a fact that only an earlier extractor supports.
void decide_doubt(Store& store, const Config& config, FactId fact, bool keeps);

}  // namespace recount
