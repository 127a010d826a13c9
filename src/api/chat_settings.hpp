#pragma once

#include "api/settings.hpp"
#include "pipeline/config.hpp"

namespace recount {

// Both fail with `ErrorCode::usage`.
[[nodiscard]] ChatSettings chat_settings_of(const Settings& settings);
[[nodiscard]] ClaimsSettings claims_settings_of(const Settings& settings);

}  // namespace recount
