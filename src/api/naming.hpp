#pragma once

#include <string>
#include <vector>

#include "store/documents.hpp"

namespace recount {

/// By any ID of it, its source, a path to its file, or the key of a note. Fails with `ErrorCode::not_found`.
[[nodiscard]] StoredDocument resolve_document(Store& store, const std::string& name);
/// The same for several, each document once.
[[nodiscard]] std::vector<StoredDocument> resolve_documents(Store& store,
                                                            const std::vector<std::string>& names);

}  // namespace recount
