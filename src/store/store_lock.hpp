#pragma once

#include <memory>

#include "store/store.hpp"

namespace recount {

/// Keeps erasing apart from the runs that hold text outside a transaction, which would write it back, or
/// cite an object's file that was just deleted. It waits for its turn, and ends with its process.
class StoreLock {
public:
    enum class Purpose : std::uint8_t {
        adding,  ///< Any number at a time.
        erasing,
    };

    StoreLock(const Store& store, Purpose purpose);

private:
    std::shared_ptr<void> held_;
};

}  // namespace recount
