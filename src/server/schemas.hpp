#pragma once

#include <string_view>

#include "api/operation.hpp"

// JSON Schemas, 2020-12.

namespace recount {

/// Of the arguments that a server takes.
[[nodiscard]] Json schema_of_arguments(const Operation& operation, std::string_view defaults);

/// By their names, the shapes of data/api/results.json. They refer to each other under #/components/schemas.
[[nodiscard]] Json named_schemas();
/// Any object, where that file does not describe the result.
[[nodiscard]] Json schema_of_result(std::string_view name);

}  // namespace recount
