#pragma once

#include <string>

#include "store/store.hpp"

// What users are told of a store that no ingest has created.

namespace recount {

/// For an answer that is merely empty.
[[nodiscard]] std::string absence_note(const Store& store);

/// Fails with `ErrorCode::not_found` unless it exists.
void require_store(const Store& store);

}  // namespace recount
