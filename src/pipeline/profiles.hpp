#pragma once

#include "pipeline/config.hpp"
#include "store/store.hpp"

namespace recount {

// Both join the caller's transaction, and call no model.

/// Makes the merges that the rules are sure of, and rewrites the profile of each entity whose facts changed.
void refresh_profiles(Store& store, const Config& config);

/// Recomputes roots from the log of decisions, and the keys of names. Every profile is then stale.
void rebuild_entities(Store& store);

}  // namespace recount
