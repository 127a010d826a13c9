#pragma once

#include <string>

#include "store/documents.hpp"

namespace recount {

/// By any ID of it, its source, a path to its file, or the key of a note. Fails with `ErrorCode::not_found`.
[[nodiscard]] StoredDocument resolve_document(Store& store, const std::string& name);

}  // namespace recount
