#pragma once

#include <string>

#include "base/json.hpp"

namespace recount {

/// How the value fails the schema; empty if it fits. It knows `type`, `enum`, `properties` and `items`.
/// Members that the schema lacks are let pass, as is a missing one that may be null.
[[nodiscard]] std::string breach_of(JsonValue schema, JsonValue value, const std::string& path = "the reply");

}  // namespace recount
