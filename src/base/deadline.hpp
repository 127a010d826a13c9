#pragma once

#include <chrono>

namespace recount {

/// While it lives, work on this thread fails at its next safe point once the time is up.
class Deadline {
public:
    using Clock = std::chrono::steady_clock;

    explicit Deadline(Clock::time_point end);
    Deadline(const Deadline&) = delete;
    Deadline& operator=(const Deadline&) = delete;
    ~Deadline();

    /// False on a thread that has none.
    [[nodiscard]] static bool has_passed();

private:
    Clock::time_point outer_;
};

}  // namespace recount
