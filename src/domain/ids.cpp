#include "domain/ids.hpp"

#include "domain/claim.hpp"

namespace recount {
namespace {

constexpr std::size_t prefix_length = 4;
constexpr std::size_t document_length = 16;

}  // namespace

std::string public_document_id(std::string_view identity) {
    return "doc_" + sha256(identity).abbreviated(document_length);
}

std::string record_document_id(std::string_view family, std::string_view record_id) {
    return public_document_id(std::string(family).append(":").append(record_id));
}

std::string file_document_id(std::string_view source) {
    return public_document_id("file:" + std::string(source));
}

std::string passage_id_prefix(std::string_view document_id) {
    return "psg_" + std::string(document_id.substr(prefix_length));
}

std::string public_passage_id(std::string_view document_id, const Digest& chunk) {
    return passage_id_prefix(document_id) + chunk.abbreviated(child_id_length);
}

std::string public_version_id(std::string_view document_id, const Digest& bytes) {
    return "ver_" + std::string(document_id.substr(prefix_length)) + bytes.abbreviated(child_id_length);
}

std::string public_claim_id(std::string_view document_id, const Digest& claim) {
    return "clm_" + std::string(document_id.substr(prefix_length)) + claim.abbreviated(child_id_length);
}

std::string owning_document_id(std::string_view id) {
    const bool is_document = id.starts_with("doc_") && id.size() == prefix_length + document_length;
    const bool is_child = (id.starts_with("psg_") || id.starts_with("ver_") || id.starts_with("clm_")) &&
                          id.size() == prefix_length + document_length + child_id_length;
    return is_document || is_child ? "doc_" + std::string(id.substr(prefix_length, document_length)) : "";
}

}  // namespace recount
