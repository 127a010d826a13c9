#pragma once

#include <memory>

#include "api/settings.hpp"

namespace recount {

struct MediaSettings;

[[nodiscard]] std::shared_ptr<const MediaSettings> media_settings_of(const Settings& settings);

}  // namespace recount
