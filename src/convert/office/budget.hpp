#pragma once

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include "base/error.hpp"
#include "domain/limits.hpp"

namespace recount::office {

/// How far one file may expand, by unpacking and by naming the same text again and again.
class Budget {
public:
    Budget(const Limits& limits, std::uint64_t file_bytes) : ratio_(limits.expansion_ratio) {
        if (__builtin_mul_overflow(file_bytes, ratio_, &left_)) {
            left_ = UINT64_MAX;
        }
        left_ = std::max(left_, limits.expansion_floor);
    }

    void spend(std::uint64_t bytes) {
        if (bytes > left_) {
            fail(ErrorCode::limit, fmt::format("The file expands to more than {} times its size.", ratio_),
                 "If you trust it, raise `limits.expansion_ratio`.");
        }
        left_ -= bytes;
    }

private:
    std::uint64_t ratio_;
    std::uint64_t left_ = 0;
};

}  // namespace recount::office
