#pragma once

#include <cstdint>
#include <string>

#include "pipeline/config.hpp"
#include "pipeline/model_round.hpp"

namespace recount {

/// Notes the pictures and links of new text, and adds to each part the annotations that are done. It asks no
/// model and runs no command.
void attach_annotations(Store& store, const Config& config, Summary& summary);

// Each of these does the jobs of its route if that is switched on, and attaches what they give.

void describe_pictures(Store& store, const Config& config, ModelRound& round, Progress& progress,
                       Summary& summary);
/// `tried` counts the links that were taken up, through all the rounds of one Recount command.
void summarise_links(Store& store, const Config& config, Progress& progress, Summary& summary,
                     std::int64_t& tried);

// Both are 0 where the settings let nothing wait for them.
[[nodiscard]] std::int64_t pending_pictures(Store& store, const Config& config);
[[nodiscard]] std::int64_t pending_links(Store& store, const Config& config);

/// Whether an ingest copies the pictures of exports into the store.
[[nodiscard]] inline bool keeps_pictures(const Config& config) {
    return config.multimodal.enables_vision || config.extracts_by_model();
}

/// The step that would switch vision on.
[[nodiscard]] std::string step_to_vision(const Config& config);
inline constexpr std::string_view step_to_remote_media =
    "Set multimodal.enable_remote_media_enrichment=true, which tells other servers what your records link "
    "to.";

/// The JPEG file that a model is shown.
[[nodiscard]] Result<std::string> prepare_for_model(const Config& config, std::string_view picture);
/// The program of remote media. `ErrorCode::unavailable` where it is missing.
[[nodiscard]] Result<std::string> find_remote_command(const Config& config);

}  // namespace recount
