#pragma once

#include <string>

#include "store/filter_sql.hpp"

namespace recount {

/// Fails with `ErrorCode::usage` unless some document has the key, or it is declared.
void require_known_field(Store& store, const std::string& key);

/// Over `documents d`, for one value of a key of metadata. The key may end in a comparison's sign, and the
/// value may be a range, as in "2020..2024". Where a stored key or value is written just so, it is meant.
[[nodiscard]] Condition field_condition(Store& store, const std::string& key, const std::string& value);

}  // namespace recount
