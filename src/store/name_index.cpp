#include "store/name_index.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/analyser/analyser.hpp"

namespace recount {

void add_name(Store& store, DocumentId document, std::string_view public_id, std::string_view source) {
    if (public_id == file_document_id(source)) {
        store.db().run("INSERT INTO names (rowid, name) VALUES (?, ?)",
                       {document, analyse_for_index(file_name(source))});
    }
}

void remove_name(Store& store, DocumentId document) {
    store.db().run("DELETE FROM names WHERE rowid = ?", {document});
}

void rebuild_names(Store& store) {
    store.db().run("INSERT INTO names (names) VALUES ('delete-all')");
    for (const sql::Row row : store.db().query(
             "SELECT id, public_id, source FROM documents WHERE state = 'current' ORDER BY id")) {
        add_name(store, row.id<DocumentId>(0), row.view(1), row.view(2));
    }
}

NamePostings find_names(Store& store, std::span<const std::string> phrase) {
    return {
        .documents = store.db().ids<DocumentId>("SELECT rowid FROM names WHERE names MATCH ? ORDER BY rowid",
                                                {fmt::format("\"{}\"", join(phrase, " "))}),
        .indexed = store.db().integer("SELECT max(id) FROM documents")};
}

}  // namespace recount
