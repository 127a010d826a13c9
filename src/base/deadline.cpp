#include "base/deadline.hpp"

#include <utility>

namespace recount {
namespace {

constexpr auto never = Deadline::Clock::time_point::max();
thread_local auto current = never;

}  // namespace

Deadline::Deadline(Clock::time_point end) : outer_(std::exchange(current, end)) {}

Deadline::~Deadline() {
    current = outer_;
}

bool Deadline::has_passed() {
    return current != never && Clock::now() >= current;
}

}  // namespace recount
