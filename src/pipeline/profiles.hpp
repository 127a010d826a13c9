#pragma once

#include "store/store.hpp"

namespace recount {

// Both join the caller's transaction, and call no model.

/// Rewrites the profile of each entity whose facts changed.
void refresh_profiles(Store& store);

/// Recomputes roots from the log of decisions, and the keys of names. Every profile is then stale.
void rebuild_entities(Store& store);

}  // namespace recount
