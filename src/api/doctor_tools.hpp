#pragma once

#include "api/doctor.hpp"

// The routes that need other projects' programs, or a transcription server.
namespace recount {

[[nodiscard]] Finding examine_ocr(Workspace& workspace);
[[nodiscard]] Finding examine_transcription(Workspace& workspace);
[[nodiscard]] Finding examine_key_frames(Workspace& workspace);

}  // namespace recount
