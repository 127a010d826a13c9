#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "domain/chunk.hpp"
#include "store/keyword_index.hpp"
#include "store/objects.hpp"

namespace recount {

struct PackedChunk {
    Chunk chunk;
    std::string text;
    IndexTerms terms;
};

/// A part with all the work done that needs no connection.
struct PackedPart {
    Digest hash;
    PackedObject markdown;
    std::string layout;
    std::vector<PackedChunk> chunks;

    /// Roughly the memory that it holds.
    [[nodiscard]] std::size_t weight() const;
};

/// `original` spares packing the Markdown again where it is the very bytes of the version.
[[nodiscard]] PackedPart pack_part(const ObjectFolder& objects, ChunkedPart part, const Original& original);

struct ChunkCounts {
    std::int64_t added = 0;
    std::int64_t reused = 0;
};

/// Where a part lies in the representation that is being committed.
struct Placement {
    RepresentationId representation;  ///< None for a part that is only staged.
    std::size_t start = 0;
};

// All of these run in the caller's transaction.

[[nodiscard]] PartId find_part(Store& store, DocumentId document, const Digest& hash);
[[nodiscard]] bool has_passages(Store& store, PartId part);
/// Without its passages.
[[nodiscard]] PartId add_part(Store& store, DocumentId document, const PackedPart& part, Placement placement);
void add_passages(Store& store, PartId id, const PackedPart& part, ChunkCounts& counts);
/// Takes the part out of search. Its Markdown and layout stay, as history.
void retire_part(Store& store, PartId part);

/// Removes chunks that no passage has any more, and parts that a run staged long ago and never committed.
void sweep(Store& store);

}  // namespace recount
