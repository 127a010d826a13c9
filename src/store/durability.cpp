#include "store/durability.hpp"

#include "store/engine.hpp"

namespace recount {

void sync_commits(Store& store) {
    store.db().engine().sync_commits(store.db());
}

}  // namespace recount
