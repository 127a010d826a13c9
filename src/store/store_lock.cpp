#include "store/store_lock.hpp"

#include "store/engine.hpp"

namespace recount {

StoreLock::StoreLock(const Store& store, Purpose purpose) {
    if (store.exists()) {
        held_ = engine_for(store.address()).lock(store.address(), purpose == Purpose::erasing);
    }
}

}  // namespace recount
