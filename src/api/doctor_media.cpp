#include "api/doctor.hpp"

namespace recount {

std::vector<MediaRoute> media_routes() {
    return {};
}

}  // namespace recount
