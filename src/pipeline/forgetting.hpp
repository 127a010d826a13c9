#pragma once

#include <span>

#include "pipeline/config.hpp"
#include "store/erased_files.hpp"

namespace recount {

/// Erases the documents. Its first commit records the wish; all after that is taken up again by
/// `resume_forgetting`.
void forget(Store& store, const Config& config, std::span<const BuriedDocument> documents);

/// Finishes a `forget` that was cut short, if there is one.
void resume_forgetting(Store& store, const Config& config);

}  // namespace recount
