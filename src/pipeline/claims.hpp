#pragma once

#include "pipeline/model_access.hpp"
#include "pipeline/part_reading.hpp"
#include "pipeline/progress.hpp"

namespace recount {

/// Gives each live passage its extraction: a saved one where that still holds, else one by the rules or,
/// where a model is set, a job for that. Then works through those jobs. `enough` is in parts, the newest
/// first.
void extract_pending(Store& store, const Config& config, const ModelOptions& options, Progress& progress,
                     Summary& summary, std::size_t enough);

/// Parts whose claims are not all made yet.
[[nodiscard]] std::int64_t pending_extractions(Store& store);

struct ModelEstimate {
    std::int64_t calls = 0;
    std::int64_t tokens = 0;

    /// For so many texts of this size in all.
    void add(double bytes, double texts, const ClaimsSettings& settings);
};

/// For the jobs that wait, and the parts that are still to be planned.
[[nodiscard]] ModelEstimate estimate_pending(Store& store, const ClaimsSettings& settings);

}  // namespace recount
