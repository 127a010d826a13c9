#pragma once

#include <algorithm>
#include <cstdint>

#include "base/error.hpp"
#include "base/stop.hpp"
#include "store/ledger.hpp"

namespace recount {

/// Repeats `ask`, which returns a Result, while its fault may pass. An export has no jobs in the ledger.
[[nodiscard]] auto with_retries(const RetryPolicy& retry, const auto& ask) {
    constexpr std::int64_t longest_pause_ms = 60'000;
    std::int64_t pause_ms = retry.backoff_ms;
    for (std::int64_t attempts = 1;; ++attempts) {
        auto result = ask();
        if (result || result.error().code != ErrorCode::temporary || attempts >= retry.max_attempts) {
            return result;
        }
        pause_unless_stopped(pause_ms);
        pause_ms = std::min(2 * pause_ms, longest_pause_ms);
    }
}

}  // namespace recount
