#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/operation.hpp"

namespace recount {

/// `export qdrant`.
[[nodiscard]] Answer export_collection(const Call& call);

/// Brings the collection that the settings name in step, and gives its report; nothing if they name none.
/// Where it fails, the report has an `error` and `succeeded` becomes false.
[[nodiscard]] std::optional<Json> refresh_collection(Workspace& workspace, const ProgressObserver& observer,
                                                     bool& succeeded);

/// The collections that were exported to, apart from the one that the settings keep in step.
[[nodiscard]] std::vector<std::string> unattended_collections(Workspace& workspace);

}  // namespace recount
