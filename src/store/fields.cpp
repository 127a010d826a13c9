#include "store/fields.hpp"

#include "base/text.hpp"

namespace recount {
namespace {

void insert_field(sql::Database& db, DocumentId document, const std::string& name, const Field& field,
                  bool given) {
    const std::string key = fold_case(name);
    if (db.integer("SELECT 1 FROM fields WHERE document = ? AND key = ?", {document, key}) != 0) {
        return;
    }
    int ordinal = 0;
    for (const std::string& value : field.values) {
        db.run("INSERT INTO fields VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
               {document, key, ordinal++, name, value, fold_case(value), field.is_list, given});
    }
}

}  // namespace

Metadata load_metadata(Store& store, DocumentId document) {
    Metadata metadata;
    for (const sql::Row row :
         store.db().query("SELECT name, value, is_list FROM fields WHERE document = ? ORDER BY key, ordinal",
                          {document})) {
        Field& field = metadata[row.text(0)];
        field.values.push_back(row.text(1));
        field.is_list = row.integer(2) != 0;
    }
    return metadata;
}

void set_extracted_metadata(Store& store, DocumentId document, const Metadata& metadata) {
    store.db().run("DELETE FROM fields WHERE document = ? AND given = 0", {document});
    for (const auto& [name, field] : metadata) {
        insert_field(store.db(), document, name, field, false);
    }
}

void set_given_metadata(Store& store, DocumentId document, const Metadata& metadata) {
    for (const auto& [name, field] : metadata) {
        store.db().run("DELETE FROM fields WHERE document = ? AND key = ?", {document, fold_case(name)});
        insert_field(store.db(), document, name, field, true);
    }
}

}  // namespace recount
