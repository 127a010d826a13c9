#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"

namespace recount {

struct DateBound {
    Time time;
    /// Written without an offset. It is then held against the day and hour that each source shows, wherever
    /// that was, and `time` is that day and hour in UTC.
    bool is_local = false;
};

/// `--where`, `--after` and `--before`.
struct Filter {
    /// One key's values are alternatives; every key must match. Keys are in lower case.
    /// That of a comparison ends in its sign, as "year>=" does.
    std::map<std::string, std::vector<std::string>, std::less<>> where;
    std::optional<DateBound> after;   ///< Inclusive.
    std::optional<DateBound> before;  ///< Exclusive.
};

// For rows that are filtered in memory, and have no time.

/// Fails with `ErrorCode::usage` if the filter has a date or another key. `rows` names them, in the plural.
void require_keys(const Filter& filter, std::string_view rows, const std::vector<std::string>& keys);

/// `has` says whether the row has this key with this case-folded value.
[[nodiscard]] bool passes(const Filter& filter,
                          const std::function<bool(std::string_view, std::string_view)>& has);

}  // namespace recount
