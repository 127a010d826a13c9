#pragma once

#include <string_view>

#include "pipeline/model_round.hpp"
#include "pipeline/progress.hpp"

namespace recount {

/// Reads the claims that are due, by the rules or the model, and then adjudicates all that they bear on.
/// Adjudicating last is what keeps a fact believed while its text moves from one file to another. `document`
/// is a public ID, which leaves the claims of all others for later; or empty.
void derive_facts(Store& store, const Config& config, ModelRound& round, Progress& progress, Summary& summary,
                  std::string_view document = {});

/// Claims that the facts do not reflect yet.
[[nodiscard]] std::int64_t pending_facts(Store& store);

}  // namespace recount
