#include "base/stop.hpp"

#include <atomic>

#include "base/error.hpp"

namespace recount {
namespace {

std::atomic<bool> requested{false};

}  // namespace

void request_stop() {
    requested = true;
}

bool stop_requested() {
    return requested;
}

void throw_if_stopped() {
    if (requested) {
        fail(ErrorCode::interrupted, "Stopped.", "Run the same command again to go on from here.");
    }
}

}  // namespace recount
