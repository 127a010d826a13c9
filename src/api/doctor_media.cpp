#include "api/doctor.hpp"
#include "api/doctor_tools.hpp"
#include "api/multimodal.hpp"

namespace recount {

std::vector<MediaRoute> media_routes() {
    return {
        {.name = "ocr", .examine = examine_ocr},
        {.name = "transcription", .examine = examine_transcription},
        {.name = "key frames", .examine = examine_key_frames},
        {.name = "vision", .examine = examine_vision},
        {.name = "remote media", .examine = examine_remote_media},
    };
}

}  // namespace recount
