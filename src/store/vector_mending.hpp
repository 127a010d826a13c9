#pragma once

#include "store/store.hpp"

namespace recount {

/// Makes a damaged vector index again from the vectors, and gives a job to each chunk that has lost its
/// vector. It runs in the caller's transaction.
void mend_vectors(Store& store);

}  // namespace recount
