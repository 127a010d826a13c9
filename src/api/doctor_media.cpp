#include "api/doctor.hpp"
#include "api/multimodal.hpp"

namespace recount {

std::vector<MediaRoute> media_routes() {
    return {{"vision", examine_vision}, {"remote media", examine_remote_media}};
}

}  // namespace recount
