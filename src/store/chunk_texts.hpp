#pragma once

#include <string>

#include "domain/ids.hpp"
#include "store/store.hpp"

namespace recount {

/// As a model reads it. Empty where the chunk is gone.
[[nodiscard]] std::string text_with_header(Store& store, ChunkId chunk);

}  // namespace recount
