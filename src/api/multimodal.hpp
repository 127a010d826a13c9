#pragma once

#include "api/doctor.hpp"
#include "api/settings.hpp"
#include "pipeline/config.hpp"

namespace recount {

[[nodiscard]] MultimodalSettings multimodal_settings_of(const Settings& settings);

/// It shows each back end that supports vision a picture of its own.
[[nodiscard]] Diagnosis examine_vision(Workspace& workspace);
/// It runs nothing.
[[nodiscard]] Diagnosis examine_remote_media(Workspace& workspace);

}  // namespace recount
