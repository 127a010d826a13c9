#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/process.hpp"

namespace recount {

/// The extensions of the pictures that can be shown to a model.
inline constexpr auto picture_types =
    std::to_array<std::string_view>({"jpg", "jpeg", "jfif", "png", "gif", "webp", "bmp", "tif", "tiff"});

[[nodiscard]] bool has_picture_name(std::string_view path);
/// For a file whose name hides its format.
[[nodiscard]] bool starts_as_picture(std::string_view head);

/// The worker program that decodes pictures. `ErrorCode::unavailable` where it is missing.
[[nodiscard]] Result<std::string> find_picture_worker();

/// A JPEG file of the picture: upright, at most `longest` pixels along its longer side, and without metadata.
/// `ErrorCode::bad_input` where it cannot be decoded.
[[nodiscard]] Result<std::string> prepare_picture(std::string_view file, int longest, ProcessLimits limits);

}  // namespace recount
