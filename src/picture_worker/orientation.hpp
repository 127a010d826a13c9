#pragma once

#include <string_view>

namespace recount {

/// The Exif orientation of a JPEG, PNG or WebP file, from 1 (upright) to 8. It is 1 where none is stated.
[[nodiscard]] int exif_orientation(std::string_view file);

}  // namespace recount
