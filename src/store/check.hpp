#pragma once

#include <string>
#include <vector>

#include "store/store.hpp"

namespace recount {

/// Reads the whole store, and returns what is wrong with it as sentences.
[[nodiscard]] std::vector<std::string> check_store(Store& store);

}  // namespace recount
