#pragma once

#include "domain/ids.hpp"
#include "domain/representation.hpp"
#include "store/store.hpp"

namespace recount {

[[nodiscard]] Metadata load_metadata(Store& store, DocumentId document);

/// Replaces what was read from the document itself. Keys that the user gave keep their values.
void set_extracted_metadata(Store& store, DocumentId document, const Metadata& metadata);

/// Sets these keys for good. A field without values removes its key.
void set_given_metadata(Store& store, DocumentId document, const Metadata& metadata);

}  // namespace recount
