#pragma once

#include <span>
#include <string_view>

#include "store/sql.hpp"

namespace recount {

/// Step `n` takes a catalog from format `n` to `n + 1`. A released step never changes.
[[nodiscard]] std::span<const std::string_view> migration_steps();

/// Brings the catalog to the newest format in one transaction, and refuses one from a newer release.
void migrate(sql::Database& db, std::span<const std::string_view> steps);

}  // namespace recount
