#pragma once

#include <vector>

#include "domain/ids.hpp"
#include "store/store.hpp"

namespace recount {

// All of these run in the caller's transaction.

/// Ends the document's testimony: its passages and its claims. Its facts are then due.
void withdraw_document(Store& store, DocumentId document);

/// Makes a withdrawn document what it would be had it never been withdrawn. Its facts are then due.
void restore_document(Store& store, DocumentId document);

/// Makes the parts that withdrawal held back live again, without their claims, and returns them.
std::vector<PartId> release_parts(Store& store, DocumentId document);

}  // namespace recount
