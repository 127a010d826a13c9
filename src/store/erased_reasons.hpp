#pragma once

#include "store/store.hpp"

namespace recount {

/// Removes what a model said with an erased document's entities in view, where SQL cannot: in lists of
/// nominees, and in JSON. It reads the working tables of erasure/2_entities.sql.
void erase_models_reasons(Store& store);

}  // namespace recount
