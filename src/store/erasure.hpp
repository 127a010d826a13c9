#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "domain/entity.hpp"
#include "store/erased_files.hpp"

namespace recount {

/// Whether documents were buried and not yet erased.
[[nodiscard]] bool has_due_erasures(Store& store);

/// Rises with each erasure, so that work which began before one can tell.
[[nodiscard]] std::int64_t count_erasures(Store& store);

/// Must adjudicate the slots that are due, and renew the stale profiles and skills. These entities have new
/// roots.
using Settling = std::function<void(std::span<const EntityId>)>;

/// Deletes the rows of the buried documents and of all that came only from them, in the caller's transaction.
/// Their bytes stay in the store's files until `scrub`, which is then due.
[[nodiscard]] ErasedFiles erase_buried(Store& store, const Settling& settle);

}  // namespace recount
