#pragma once

#include <functional>

#include "api/operation.hpp"

namespace recount {

/// The pictures and links of the live records, each with its outcome, until `visit` returns false.
void each_annotation_row(Workspace& workspace, const Filter& filter,
                         const std::function<bool(const Json&)>& visit);

}  // namespace recount
