#pragma once

#include <span>
#include <vector>

#include "domain/material.hpp"
#include "store/ledger.hpp"

namespace recount {

[[nodiscard]] Queue conversion_queue();

/// The delayed and the failed that have their bytes in the store, and no job.
[[nodiscard]] std::vector<Material> unqueued_materials(Store& store);
/// Makes jobs of those that still have none.
void queue_conversions(Store& store, std::span<const Material> materials);

/// Those of a job that still wait.
[[nodiscard]] std::vector<Material> queued_materials(Store& store, JobId job);
/// In the transaction that finishes the job.
void unqueue_materials(Store& store, JobId job);

/// Removes the jobs whose materials are gone, or were converted by an ingest.
void remove_idle_conversions(Store& store);

}  // namespace recount
