#include "base/stop.hpp"

#include <algorithm>
#include <atomic>

#include <poll.h>

#include "base/deadline.hpp"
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
    if (Deadline::has_passed()) {
        fail(ErrorCode::interrupted, "The time is up.");
    }
}

bool pause_unless_stopped(std::int64_t milliseconds) {
    constexpr std::int64_t step = 50;
    for (; milliseconds > 0 && !requested; milliseconds -= step) {
        ::poll(nullptr, 0, static_cast<int>(std::min(milliseconds, step)));
    }
    return !requested;
}

}  // namespace recount
