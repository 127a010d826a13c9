#pragma once

#include "store/store.hpp"

namespace recount {

// A store cuts its conversations one way for good. Work and a record's identity are keyed by chunks, so after
// a change one new message would redo the claims of its whole chat, and a withdrawn mail could pass as new.

/// False for a store that had text before chunks kept to `turns_tokens`.
[[nodiscard]] bool cuts_by_turn(Store& store);

/// Called before anything may add the store's first text.
void settle_cutting(Store& store);

}  // namespace recount
