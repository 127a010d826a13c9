#pragma once

#include "store/store.hpp"

namespace recount {

/// Makes all that is committed survive a power cut, for a caller who is about to delete its only other copy.
void sync_commits(Store& store);

}  // namespace recount
