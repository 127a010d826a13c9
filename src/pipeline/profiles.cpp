#include "pipeline/profiles.hpp"

#include "store/entities.hpp"

namespace recount {

void refresh_profiles(Store& store, const Config& /*config*/) {
    set_all_stale(store, false);
}

void rebuild_entities(Store& store) {
    set_all_stale(store, true);
}

}  // namespace recount
