#pragma once

#include <span>

#include "domain/entity.hpp"
#include "pipeline/config.hpp"
#include "store/store.hpp"

namespace recount {

// For commands that must leave the facts right when they return. Both join the caller's transaction, and call
// no model.

/// Takes back the evidence of claims that are no longer current, and adjudicates every slot that is due.
void settle_facts(Store& store, const Config& config);

/// The same, after these entities' roots have changed.
void settle_entities(Store& store, const Config& config, std::span<const EntityId> entities);

}  // namespace recount
