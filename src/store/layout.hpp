#pragma once

#include <string>
#include <string_view>

#include "domain/document.hpp"

namespace recount {

/// All of a part but its Markdown, for the `layout` column.
[[nodiscard]] std::string encode_layout(const ChunkedPart& part);

/// Adds a stored part to the end of `representation`. Speakers have their stated roles.
void append_part(Representation& representation, std::string_view document_id, std::string_view markdown,
                 std::string_view layout);

/// Attachments and warnings, for the `notes` column.
[[nodiscard]] std::string encode_notes(const Description& description);
void decode_notes(std::string_view notes, Description& description);

/// A location's region and derivation, as a passage's row holds them; empty without either.
[[nodiscard]] std::string encode_details(const Location& location);
void decode_details(std::string_view details, Location& location);

}  // namespace recount
