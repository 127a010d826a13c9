#include "store/durability.hpp"

namespace recount {

void sync_commits(Store& store) {
    // A commit in this mode syncs the log, and with it every commit before. It has to change something.
    store.db().script("PRAGMA synchronous = FULL");
    store.db().run(
        "INSERT INTO properties VALUES ('syncs', '1') ON CONFLICT (name) DO UPDATE SET value = value + 1");
    store.db().script("PRAGMA synchronous = NORMAL");
}

}  // namespace recount
