#include "api/naming.hpp"

#include <set>

#include <fmt/format.h>

#include "pipeline/pipeline.hpp"
#include "store/absence.hpp"

namespace recount {
namespace {

std::string real_path(const std::string& name) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
}

std::optional<StoredDocument> find_named_document(Store& store, const std::string& name) {
    for (const std::string& id : possible_ids(name)) {
        if (auto stored = find_document(store, id)) {
            return stored;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> possible_ids(const std::string& name) {
    return {owning_document_id(name), file_document_id(name), file_document_id(real_path(name)),
            public_document_id(name), public_document_id(note_source("", name))};
}

std::optional<Material> find_named_file(Store& store, const std::string& name) {
    return find_material(store, name).or_else([&] { return find_material(store, real_path(name)); });
}

std::vector<StoredDocument> find_named_documents(Store& store, const std::string& name) {
    if (auto stored = find_named_document(store, name)) {
        return {std::move(*stored)};
    }
    const std::optional<Material> file = find_named_file(store, name);
    // A folder is no material, so a slip cannot name all that lies under one.
    return documents_from(store, file ? file->source : name, file.has_value());
}

void fail_as_unknown(const Store& store, const std::string& name) {
    require_store(store);
    fail(ErrorCode::not_found, fmt::format("The store has nothing called \"{}\".", name),
         "Give an ID or the path of a file, not a folder. `recount search`, `recount entities` and "
         "`recount list documents` give IDs.");
}

StoredDocument resolve_document(Store& store, const std::string& name) {
    std::optional<StoredDocument> stored = find_named_document(store, name);
    if (!stored) {
        fail_as_unknown(store, name);
    }
    return std::move(*stored);
}

std::vector<StoredDocument> resolve_documents(Store& store, const std::vector<std::string>& names) {
    std::vector<StoredDocument> documents;
    std::set<DocumentId> seen;
    for (const std::string& name : names) {
        std::vector<StoredDocument> found = find_named_documents(store, name);
        if (found.empty()) {
            fail_as_unknown(store, name);
        }
        for (StoredDocument& stored : found) {
            if (seen.insert(stored.key).second) {
                documents.push_back(std::move(stored));
            }
        }
    }
    return documents;
}

}  // namespace recount
