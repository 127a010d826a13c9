#pragma once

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

}  // namespace recount
