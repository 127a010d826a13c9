#pragma once

#include <string>

#include "domain/representation.hpp"

namespace recount {

/// For people: "vision: model observation, by llava".
[[nodiscard]] std::string describe(const Derivation& derivation);

}  // namespace recount
