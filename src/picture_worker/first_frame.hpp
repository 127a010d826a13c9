#pragma once

#include <string>

namespace recount {

/// An animated GIF or WebP file as a still one, since Leptonica reads no other. Any other file stays as it
/// is.
[[nodiscard]] std::string first_frame(std::string file);

}  // namespace recount
