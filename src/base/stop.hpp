#pragma once

#include <cstdint>

namespace recount {

/// Asks all work in this process to stop at its next safe point. Safe to call from a signal handler.
void request_stop();

[[nodiscard]] bool stop_requested();

/// Throws a Failure with `ErrorCode::interrupted` once a stop was requested.
void throw_if_stopped();

/// Sleeps, but not past a request to stop. False if there was one.
bool pause_unless_stopped(std::int64_t milliseconds);

}  // namespace recount
