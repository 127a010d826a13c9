#pragma once

#include <cstdint>
#include <string_view>

#include "pipeline/model_round.hpp"

namespace recount {

constexpr std::string_view fields_lack_model =
    "Fields without a pattern wait for a chat model, and none is set. Set backend.model and "
    "backend.base_url, or give them a path_pattern or a text_pattern.";

/// Fills the declared fields that need no call: by patterns, and from saved answers. The rest become jobs.
/// With `document`, a public ID, it leaves all others for later.
void fill_without_model(Store& store, const Config& config, Progress& progress, Summary& summary,
                        std::string_view document = {});

/// Runs those jobs; for a note, only the first.
void fill_by_model(Store& store, const Config& config, ModelRound& round, Progress& progress,
                   Summary& summary, bool is_note = false);

/// How many documents wait for their fields, as these settings declare them.
[[nodiscard]] std::int64_t pending_fields(Store& store, const Config& config);

}  // namespace recount
