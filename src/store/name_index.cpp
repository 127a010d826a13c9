#include "store/name_index.hpp"

#include "base/text.hpp"
#include "store/engine.hpp"
#include "store/indexes.hpp"

namespace recount {

void add_name(Store& store, DocumentId document, std::string_view public_id, std::string_view source) {
    if (public_id == file_document_id(source)) {
        store.db().engine().keywords().add(store.db(), Shelf::names, document.value,
                                           index_terms("", file_name(source)));
    }
}

void remove_name(Store& store, DocumentId document) {
    const std::string source = store.db().text("SELECT source FROM documents WHERE id = ?", {document});
    store.db().engine().keywords().remove(store.db(), Shelf::names, document.value,
                                          index_terms("", file_name(source)));
}

void rebuild_names(Store& store) {
    store.db().engine().keywords().clear(store.db(), Shelf::names);
    for (const sql::Row row :
         store.db().scan("SELECT id, public_id, source FROM documents WHERE state = 'current' ORDER BY id")) {
        add_name(store, row.id<DocumentId>(0), row.view(1), row.view(2));
    }
}

NamePostings find_names(Store& store, std::span<const std::string> phrase) {
    NamePostings names{.indexed = store.db().integer("SELECT max(id) FROM documents")};
    for (const Posting& posting :
         store.db().engine().keywords().find(store.db(), Shelf::names, phrase, false).chunks) {
        names.documents.push_back({posting.chunk.value});
    }
    return names;
}

}  // namespace recount
