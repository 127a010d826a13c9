#pragma once

#include <compare>
#include <cstdint>

namespace recount {

/// The key of one row, with a type for each table. Zero means none. Users never see these.
template <typename Tag>
struct Id {
    std::int64_t value = 0;

    explicit operator bool() const { return value != 0; }
    auto operator<=>(const Id&) const = default;
};

}  // namespace recount
