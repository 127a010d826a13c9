#include "store/cutting.hpp"

namespace recount {
namespace {

constexpr std::string_view property_name = "cuts_by_turn";

bool has_text(Store& store) {
    return store.db().integer("SELECT 1 FROM parts LIMIT 1") != 0;
}

}  // namespace

bool cuts_by_turn(Store& store) {
    // In this order, since another process sets the property before it adds text.
    return !has_text(store) || !store.property(property_name).empty();
}

void settle_cutting(Store& store) {
    if (!has_text(store)) {
        auto transaction = store.transaction();
        store.set_property(property_name, "1");
        transaction.commit();
    }
}

}  // namespace recount
