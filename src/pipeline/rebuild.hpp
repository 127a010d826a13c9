#pragma once

#include <cstdint>

#include "pipeline/config.hpp"
#include "store/store.hpp"

namespace recount {

/// Makes again, from the evidence and the decisions, all that follows from them: keyword indexes, merges,
/// facts, counts and profiles. It calls no model, and is one transaction.
/// Returns how many beliefs had to change, which is none in a sound store with nothing pending.
std::int64_t rebuild(Store& store, const Config& config);

}  // namespace recount
