#pragma once

#include <vector>

#include "api/operation.hpp"

namespace recount {

/// `serve` and `mcp`, which run until they are stopped.
[[nodiscard]] std::vector<Operation> serving_operations();

}  // namespace recount
