#pragma once

#include <cstdint>
#include <string_view>

#include "api/operation.hpp"

// JSON Schemas, 2020-12.

namespace recount {

/// A server also takes null for an absent argument, and one text for a list of them.
enum class Forms : std::uint8_t {
    usual,  ///< Leaves those out, since some models' tool schemas may have no unions.
    all,
};

/// Of the arguments that a server takes.
[[nodiscard]] Json schema_of_arguments(const Operation& operation, std::string_view defaults, Forms forms);

/// By their names, the shapes of data/api/results.json. They refer to each other under #/components/schemas.
[[nodiscard]] Json named_schemas();
/// Any object, where that file does not describe the result.
[[nodiscard]] Json schema_of_result(std::string_view name);

}  // namespace recount
