#pragma once

#include <optional>

#include "base/files.hpp"
#include "inference/chat/backend.hpp"

namespace recount {

/// The same for every process and host that has this back end in its settings.
[[nodiscard]] std::string lane_name(const Backend& backend);

/// One of a back end's slots, which all of the user's processes share. It is held while the descriptor is
/// open, and so ends with a process that dies. Nothing if all are taken.
[[nodiscard]] std::optional<Descriptor> try_lease(const Backend& backend);

}  // namespace recount
