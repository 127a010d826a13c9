#pragma once

#include <string_view>

#include "pipeline/model_round.hpp"
#include "pipeline/progress.hpp"
#include "pipeline/summary.hpp"

namespace recount {

/// Reads the owner's words in the parts that are due, and then scores as the settings say.
/// `document` is a public ID, which leaves the parts of all others for later; or empty.
void derive_skills(Store& store, const Config& config, ModelRound& model, Progress& progress,
                   Summary& summary, std::string_view document = {});

/// Texts that are not read for skills yet, and skills whose new evidence is not scored.
[[nodiscard]] std::int64_t pending_skills(Store& store);

}  // namespace recount
