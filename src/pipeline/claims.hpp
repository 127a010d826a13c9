#pragma once

#include "pipeline/model_round.hpp"
#include "pipeline/part_reading.hpp"
#include "pipeline/progress.hpp"

namespace recount {

/// Gives each live passage its extraction: a saved one where that still holds, else one by the rules or,
/// where a model is set, a job for that. Then works through those jobs. `enough` is in parts, the newest
/// first.
void extract_pending(Store& store, const Config& config, ModelRound& round, Progress& progress,
                     Summary& summary, std::size_t enough);

/// Parts whose claims are not all made yet.
[[nodiscard]] std::int64_t pending_extractions(Store& store);

}  // namespace recount
