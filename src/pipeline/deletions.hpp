#pragma once

#include "pipeline/discovery.hpp"
#include "pipeline/summary.hpp"

namespace recount {

enum class DeletionMode : std::uint8_t {
    guarded,    ///< Holds back a mass withdrawal, which is more often a drive that is not mounted.
    confirmed,  ///< `--yes`.
};

/// The files that an earlier run saw under the root and that are now confirmed absent. One that is only
/// excluded, or cannot be looked at, is not. What is held back is counted and noted in `summary`.
[[nodiscard]] std::vector<Material> find_deletions(Store& store, const Scan& scan, DeletionMode mode,
                                                   Summary& summary);

/// Whether the material's absence ends a document, which it may have from before it was excluded or failed.
[[nodiscard]] bool would_withdraw(Store& store, const Material& material);

/// Ends the testimony of those that are living documents.
void withdraw_deleted(Store& store, const std::vector<Material>& deleted, Summary& summary);

}  // namespace recount
