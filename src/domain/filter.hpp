#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"

namespace recount {

/// `--where`, `--after` and `--before`.
struct Filter {
    /// One key's values are alternatives; every key must match. Keys are in lower case.
    std::map<std::string, std::vector<std::string>, std::less<>> where;
    std::optional<Time> after;   ///< Inclusive.
    std::optional<Time> before;  ///< Exclusive.
};

// For rows that are filtered in memory, and have no time.

/// Fails with `ErrorCode::usage` if the filter has a date or another key. `rows` names them, in the plural.
void require_keys(const Filter& filter, std::string_view rows, const std::vector<std::string>& keys);

/// `has` says whether the row has this key with this case-folded value.
[[nodiscard]] bool passes(const Filter& filter,
                          const std::function<bool(std::string_view, std::string_view)>& has);

}  // namespace recount
