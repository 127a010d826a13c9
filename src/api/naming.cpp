#include "api/naming.hpp"

#include <set>

#include <fmt/format.h>

#include "pipeline/pipeline.hpp"

namespace recount {

StoredDocument resolve_document(Store& store, const std::string& name) {
    std::error_code ignored;
    const std::string path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
    for (const std::string& id : {owning_document_id(name), file_document_id(name), file_document_id(path),
                                  public_document_id(name), public_document_id(note_source("", name))}) {
        if (auto stored = find_document(store, id)) {
            return std::move(*stored);
        }
    }
    fail(ErrorCode::not_found, fmt::format("The store has nothing called \"{}\".", name),
         "`recount search` and `recount list documents` give IDs.");
}

std::vector<StoredDocument> resolve_documents(Store& store, const std::vector<std::string>& names) {
    std::vector<StoredDocument> documents;
    std::set<DocumentId> seen;
    for (const std::string& name : names) {
        if (StoredDocument stored = resolve_document(store, name); seen.insert(stored.key).second) {
            documents.push_back(std::move(stored));
        }
    }
    return documents;
}

}  // namespace recount
