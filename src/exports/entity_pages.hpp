#pragma once

#include "exports/document_pages.hpp"

namespace recount {

/// A page for each entity that a believed fact names, with its facts and their quotes. Returns their index.
[[nodiscard]] Page put_entities(Store& store, const DocumentPages& documents, Pages& pages);

}  // namespace recount
