#pragma once

#include <string>
#include <string_view>

#include "chunk/chunker.hpp"
#include "chunk/pieces.hpp"

namespace recount {

/// What a chunk's text leaves unsaid, a line for each: title and section path, date, and the speaker or the
/// table's header where the chunk starts past them. `first` is the chunk's first piece.
[[nodiscard]] std::string context_header(const DocumentContext& document, const Chunk& chunk,
                                         const Piece& first, std::string_view markdown);

/// Whether context headers hold all of this heading.
[[nodiscard]] bool fits_context_header(const DocumentContext& document, std::string_view heading);

}  // namespace recount
