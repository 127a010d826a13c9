#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "domain/document.hpp"
#include "store/parts.hpp"

namespace recount {

/// How a version follows those before it.
enum class Succession : std::uint8_t {
    file,    ///< As the document's versioning says.
    record,  ///< A snapshot. Bytes that give the same text, as with a new count of likes, are no new version.
    partial_record,  ///< It stands only until a whole one comes.
    merged,          ///< It holds all that the version `merged_from` did, and so replaces it.
    reconverted,     ///< It is the current version, converted again. If that has changed meanwhile, it is
                     ///< dropped.
};

/// One version of a document and its representation, ready to commit.
struct DocumentWrite {
    Document document;
    std::string passed_over;  ///< As in Provenance.
    Succession succession = Succession::file;
    std::optional<Digest> merged_from;
    bool has_new_messages = false;  ///< Of a merged one: whether it is more than another reading of the last.
    std::vector<std::int64_t> message_keys;
    Original original;
    std::optional<std::int64_t> modified_ms;  ///< Of the material: it orders the versions of a snapshot.
    std::vector<Digest> staged_parts;         ///< All but the last, which went ahead through `stage_part`.
    PackedPart last_part;
    Metadata given;
};

enum class Change : std::uint8_t { added, changed, unchanged };

// All of these run in the caller's transaction.

/// Writes a part of a long document. Nobody sees it until the version is committed.
void stage_part(Store& store, std::string_view document_id, const PackedPart& part, ChunkCounts& counts);

/// Makes the version visible, all at once.
Change commit_document(Store& store, const DocumentWrite& write, ChunkCounts& counts);

/// Sets metadata that the user gave, also on a document that has no version yet.
void give_metadata(Store& store, std::string_view document_id, const Metadata& given);

/// The same for every document that cites a record in this material.
void give_records_metadata(Store& store, std::string_view material_source, const Metadata& given);

/// Ends the testimony of a living document whose file is gone. False if there is no such document.
bool mark_absent(Store& store, std::string_view document_id);

}  // namespace recount
