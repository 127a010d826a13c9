#include "domain/ids.hpp"

namespace recount {
namespace {

constexpr std::size_t prefix_length = 4;
constexpr std::size_t document_length = 16;
constexpr std::size_t child_length = 8;

std::string child_id(std::string prefix, std::string_view document_id, const Digest& hash) {
    return prefix.append(document_id.substr(prefix_length)).append(hash.abbreviated(child_length));
}

}  // namespace

std::string public_document_id(std::string_view identity) {
    return "doc_" + sha256(identity).abbreviated(document_length);
}

std::string public_passage_id(std::string_view document_id, const Digest& chunk) {
    return child_id("psg_", document_id, chunk);
}

std::string public_version_id(std::string_view document_id, const Digest& bytes) {
    return child_id("ver_", document_id, bytes);
}

std::string owning_document_id(std::string_view id) {
    const bool is_document = id.starts_with("doc_") && id.size() == prefix_length + document_length;
    const bool is_child = (id.starts_with("psg_") || id.starts_with("ver_")) &&
                          id.size() == prefix_length + document_length + child_length;
    return is_document || is_child ? "doc_" + std::string(id.substr(prefix_length, document_length)) : "";
}

}  // namespace recount
