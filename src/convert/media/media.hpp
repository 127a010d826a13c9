#pragma once

#include <string_view>

#include "convert/converter.hpp"

namespace recount {

extern const Converter image_converter;
extern const Converter audio_converter;
extern const Converter video_converter;

/// The metadata field that names the programs and models that read a document.
constexpr std::string_view tools_field = "read_with";

/// Fails with `ErrorCode::unavailable` where the draft waits for a tool, and lacks OCR or speech that the
/// same bytes gave `before`.
void require_no_lost_text(const Description& before, Draft& draft);

/// Whether files with this extension hold sound or video.
[[nodiscard]] bool is_recording_type(std::string_view extension);
[[nodiscard]] bool is_picture_type(std::string_view extension);

/// Whether a file with this extension may go to a tool that is installed, and so take seconds or minutes.
[[nodiscard]] bool may_need_tools(std::string_view extension, const ConvertOptions& options);

}  // namespace recount
