#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/material.hpp"
#include "store/documents.hpp"

namespace recount {

// A document is named by any ID of it, its source, a path to its file, or the key of a note.

/// The IDs that a document with this name could have.
[[nodiscard]] std::vector<std::string> possible_ids(const std::string& name);
[[nodiscard]] std::optional<Material> find_named_file(Store& store, const std::string& name);
/// The one with this name, or else all that are in the file of this name, such as a mailbox or an archive.
[[nodiscard]] std::vector<StoredDocument> find_named_documents(Store& store, const std::string& name);

/// Fails with `ErrorCode::not_found`, as do those below for a name that finds nothing.
[[noreturn]] void fail_as_unknown(const Store& store, const std::string& name);
[[nodiscard]] StoredDocument resolve_document(Store& store, const std::string& name);
/// Each document once.
[[nodiscard]] std::vector<StoredDocument> resolve_documents(Store& store,
                                                            const std::vector<std::string>& names);

}  // namespace recount
