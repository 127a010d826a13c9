#pragma once

#include "base/json_output.hpp"
#include "domain/claim.hpp"
#include "store/store.hpp"

namespace recount {

[[nodiscard]] Json to_json(const CitedClaim& claim);

/// The decision ledger of a live passage: who extracted it, its claims, and each drop with its reason.
/// Null while the passage waits for that.
[[nodiscard]] Json extraction_to_json(Store& store, const Passage& passage);

}  // namespace recount
