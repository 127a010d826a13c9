#pragma once

#include <string>
#include <vector>

#include "base/json_output.hpp"

namespace recount {

/// The parts of a reply's schema.
namespace schema {
[[nodiscard]] Json of_type(std::string_view type);
[[nodiscard]] Json one_of(const std::vector<std::string>& words);
[[nodiscard]] Json list_of(const Json& item);
/// A model writes the members in this order, so evidence comes before what is drawn from it.
[[nodiscard]] Json object_of(const std::vector<Json::Member>& members);
}  // namespace schema

/// How the value fails the schema; empty if it fits. It knows `type`, `enum`, `properties` and `items`.
/// Members that the schema lacks are let pass, as is a missing one that may be null.
[[nodiscard]] std::string breach_of(JsonValue schema, JsonValue value, const std::string& path = "the reply");

}  // namespace recount
