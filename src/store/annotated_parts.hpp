#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/parts.hpp"

namespace recount {

/// The document and the version that a part is from.
struct PartOrigin {
    std::string document;  ///< The public ID.
    std::string family;
    std::string source;
    std::string file_type;
    bool is_first = false;
    Digest hash;                          ///< Of the version.
    std::string pieces;                   ///< For `load_original`.
    std::vector<Attachment> attachments;  ///< Of the whole representation, in order.
};

[[nodiscard]] PartOrigin load_part_origin(Store& store, PartId part);
/// The parts that come before it in its representation, joined.
[[nodiscard]] Part load_parts_before(Store& store, PartId part);
/// A live part as the chunker gave it.
[[nodiscard]] ChunkedPart load_chunked_part(Store& store, PartId part);

/// Makes a new representation of the part's version, in which `annotated` stands for it, and returns the new
/// part. That keeps the hash of the old, so that reading the same text again finds it and changes nothing.
/// In the caller's transaction.
PartId replace_part(Store& store, PartId part, PackedPart annotated, ChunkCounts& counts);

}  // namespace recount
