#pragma once

#include "base/error.hpp"

namespace recount {

constexpr std::string_view after_outage =
    "What was committed is safe. Run the command again once the server is back.";

/// The store's server went away. It ends a run as any fault of the store does, but the next may succeed.
[[nodiscard]] inline Error outage(std::string problem) {
    return {.code = ErrorCode::store, .problem = std::move(problem), .next_step = std::string(after_outage)};
}

[[nodiscard]] inline bool is_outage(const Error& error) {
    return error.next_step == after_outage;
}

}  // namespace recount
