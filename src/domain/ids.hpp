#pragma once

#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "base/id.hpp"

namespace recount {

using ChunkId = Id<struct ChunkTag>;
using DocumentId = Id<struct DocumentTag>;
using GenerationId = Id<struct GenerationTag>;
using JobId = Id<struct JobTag>;
using ObjectId = Id<struct ObjectTag>;
using PartId = Id<struct PartTag>;
using RepresentationId = Id<struct RepresentationTag>;
using SpeakerId = Id<struct SpeakerTag>;
using VersionId = Id<struct VersionTag>;

// The IDs that users see. They depend on no row number, so every store gives the same input the same ones.

/// "doc_" and 16 characters.
[[nodiscard]] std::string public_document_id(std::string_view identity);

/// Of the document that a loose file or a plain archive's member is.
[[nodiscard]] std::string file_document_id(std::string_view source);

/// Of a document in an export.
[[nodiscard]] std::string record_document_id(std::string_view family, std::string_view record_id);

/// "psg_", the document's 16 characters, and 8 of the chunk's hash. A passage keeps its ID through edits
/// elsewhere in its document. Repeats of one chunk in one document share an ID, as they share their words.
[[nodiscard]] std::string public_passage_id(std::string_view document_id, const Digest& chunk);

/// What the IDs of all of a document's passages start with.
[[nodiscard]] std::string passage_id_prefix(std::string_view document_id);
constexpr std::size_t child_id_length = 8;

/// "ver_", the document's 16 characters, and 8 of the hash of the version's bytes.
[[nodiscard]] std::string public_version_id(std::string_view document_id, const Digest& bytes);

/// The ID of the document that any public ID belongs to; empty if `id` is none.
[[nodiscard]] std::string owning_document_id(std::string_view id);

}  // namespace recount
