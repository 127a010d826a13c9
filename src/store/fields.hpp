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

/// Sets what a pattern or the model found, unless the document has that key.
void fill_field(Store& store, DocumentId document, const std::string& name, const Field& field);
/// Replaces the values of a key that the user or the document itself gave, which it then still counts as.
void respell_field(Store& store, DocumentId document, const std::string& name, const Field& field);
[[nodiscard]] bool has_field(Store& store, DocumentId document, std::string_view name);

/// Its declared fields, if there are any, are due. Both setters see to that.
void queue_filling(Store& store, DocumentId document);

}  // namespace recount
