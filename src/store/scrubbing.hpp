#pragma once

#include "store/store.hpp"

namespace recount {

void set_scrub_due(Store& store);
[[nodiscard]] bool is_scrub_due(Store& store);

// Both need the StoreLock for erasing, and no open transaction.

/// Rids the store's files of all that deleted rows left in them. It can be stopped and run again.
void scrub(Store& store);
/// Deletes the files under objects/ that no row names.
void remove_spare_files(Store& store);

}  // namespace recount
