#pragma once

#include "pipeline/config.hpp"
#include "pipeline/progress.hpp"
#include "pipeline/summary.hpp"
#include "store/store.hpp"

namespace recount {

/// Makes jobs of the delayed and failed materials that are due another try, and whose bytes the store has.
void queue_kept(Store& store, const Config& config);

/// Does that, and then works through those jobs, one on each core at a time.
void convert_kept(Store& store, const Config& config, Progress& progress, Summary& summary);

}  // namespace recount
