#pragma once

#include <optional>

#include "base/json_output.hpp"
#include "pipeline/config.hpp"
#include "pipeline/model_round.hpp"
#include "pipeline/summary.hpp"

namespace recount {

/// Scores the skills whose evidence has changed, or with `full` all, from one snapshot, and then updates the
/// graph in one transaction. Returns the run's last state, as its log has it.
Json score_skills(Store& store, const Config& config, ScoreMode mode, ModelRound& model, Summary& summary);

/// Whether an incremental run has anything to do.
[[nodiscard]] bool has_skills_to_score(Store& store, const Config& config);

/// For commands that must leave the graph right when they return. It joins the caller's transaction, and
/// calls no model.
void settle_skills(Store& store, const Config& config);

}  // namespace recount
