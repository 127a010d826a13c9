#pragma once

#include "domain/chunk.hpp"

namespace recount {

/// What `Chunk::hash` is, for a chunk of this Markdown.
[[nodiscard]] inline Digest hash_of(const Chunk& chunk, std::string_view markdown) {
    return hash_fields({chunk.context, chunk.span.of(markdown), chunk.backstage ? "backstage" : ""});
}

}  // namespace recount
