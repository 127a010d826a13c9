#pragma once

#include <string>
#include <string_view>

#include "claims/model/selection.hpp"

// Results as they are saved. Each entry is an array, and members may be added at its end.

namespace recount {

[[nodiscard]] std::string encode(const Extraction& extraction);
[[nodiscard]] std::string encode(const Selection& selection);
[[nodiscard]] Extraction decode_extraction(std::string_view json);
[[nodiscard]] Selection decode_selection(std::string_view json);

}  // namespace recount
