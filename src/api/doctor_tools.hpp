#pragma once

#include "api/doctor.hpp"

// The routes that need other projects' programs, or a transcription server.
namespace recount {

[[nodiscard]] Diagnosis examine_ocr(Workspace& workspace);
[[nodiscard]] Diagnosis examine_transcription(Workspace& workspace);
[[nodiscard]] Diagnosis examine_key_frames(Workspace& workspace);

}  // namespace recount
