#pragma once

#include "base/json_output.hpp"
#include "domain/document.hpp"
#include "domain/material.hpp"
#include "domain/passage.hpp"
#include "store/documents.hpp"

namespace recount {

// The JSON of each kind of thing, the same in every answer. Fields may be added, but never renamed or
// removed.

/// A value of metadata that is written exactly as a whole number is one, unless its field is declared as
/// text. "007" and a 16-digit card number stay text.
[[nodiscard]] Json value_to_json(const std::string& value, bool is_text);
[[nodiscard]] Json to_json(const Metadata& metadata);
[[nodiscard]] Json to_json(const Turn& turn, std::string_view markdown);
[[nodiscard]] Json to_json(const Mark& mark);
[[nodiscard]] Json to_json(const Passage& passage);
[[nodiscard]] Json to_json(const Material& material);
[[nodiscard]] Json to_json(const Revision& revision);

/// Adds what a converter learnt: the title, time, metadata, attachments and warnings.
void add_description(Json& json, const Description& description);
/// Adds the Markdown, its turns and its source map.
void add_text(Json& json, const Part& whole);

/// Without its text.
[[nodiscard]] Json to_json(const StoredDocument& stored);

[[nodiscard]] Json sections_to_json(const Representation& representation);
void add_location(Json& json, const Location& location);
void add_derivation(Json& json, const std::optional<Derivation>& made);

}  // namespace recount
