#include "store/scrubbing.hpp"

#include <set>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/engine.hpp"
#include "store/objects.hpp"

namespace recount {
namespace {

constexpr std::string_view due_property = "scrub due";

}  // namespace

void set_scrub_due(Store& store) {
    store.set_property(due_property, "yes");
}

bool is_scrub_due(Store& store) {
    return !store.property(due_property).empty();
}

void remove_spare_files(Store& store) {
    const auto files = files_of(store.address());
    std::set<std::string> needed;
    for (const sql::Row row : store.db().scan("SELECT hash FROM objects WHERE data IS NULL")) {
        needed.insert(object_file_name(row.digest(0)));
    }
    for (const std::string& name : files->list("objects")) {
        // The store's folder may have other uses, so a file that is not named as an object is left alone.
        if (file_name(name).find(".zst") == 2 * sizeof(Digest) && !needed.contains(name)) {
            files->remove(name);
        }
    }
}

void scrub(Store& store) {
    throw_if_stopped();
    remove_spare_files(store);
    store.db().engine().scrub(store);
    store.set_property(due_property, "");
}

}  // namespace recount
