#include "store/fields.hpp"

#include "base/text.hpp"

namespace recount {
namespace {

enum class FieldOrigin : std::uint8_t { extracted, given, filled };

/// Of digits, with at most a minus and a point. "1e5" is more often a code.
std::optional<double> number_in(std::string_view value) {
    constexpr std::size_t longest = 30;
    const bool is_plain = value.size() <= longest && !value.ends_with('.') &&
                          value.find_first_not_of("-.0123456789") == std::string_view::npos;
    return is_plain ? parse_number(value) : std::nullopt;
}

void insert_field(Store& store, DocumentId document, const std::string& name, const Field& field,
                  FieldOrigin origin) {
    if (has_field(store, document, name)) {
        return;
    }
    const std::string key = fold_case(name);
    int ordinal = 0;
    for (const std::string& value : field.values) {
        store.db().run(
            "INSERT INTO fields (document, key, ordinal, name, value, folded, is_list, given, filled, number)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            {document, key, ordinal++, name, value, fold_case(value), field.is_list,
             origin == FieldOrigin::given, origin == FieldOrigin::filled, number_in(value)});
    }
}

}  // namespace

Metadata load_metadata(Store& store, DocumentId document) {
    Metadata metadata;
    for (const sql::Row row : store.db().query(
             "SELECT coalesce(c.name, f.name), f.value, f.is_list + coalesce(c.is_multiple, 0), c.type"
             " FROM fields f LEFT JOIN declared_fields c ON c.key = f.key WHERE f.document = ?"
             " ORDER BY f.key, f.ordinal",
             {document})) {
        Field& field = metadata[row.text(0)];
        field.values.push_back(row.text(1));
        field.is_list = row.integer(2) != 0;
        field.is_text = !row.is_null(3) && row.view(3) != "integer";
    }
    return metadata;
}

void set_extracted_metadata(Store& store, DocumentId document, const Metadata& metadata) {
    store.db().run("DELETE FROM fields WHERE document = ? AND given = 0", {document});
    for (const auto& [name, field] : metadata) {
        insert_field(store, document, name, field, FieldOrigin::extracted);
    }
    queue_filling(store, document);
}

void set_given_metadata(Store& store, DocumentId document, const Metadata& metadata) {
    for (const auto& [name, field] : metadata) {
        const std::string key = fold_case(name);
        // Only where the key comes or goes does that change what is left to fill.
        if (has_field(store, document, name) == field.values.empty()) {
            queue_filling(store, document);
        }
        store.db().run("DELETE FROM fields WHERE document = ? AND key = ?", {document, key});
        insert_field(store, document, name, field, FieldOrigin::given);
    }
}

void fill_field(Store& store, DocumentId document, const std::string& name, const Field& field) {
    insert_field(store, document, name, field, FieldOrigin::filled);
}

void respell_field(Store& store, DocumentId document, const std::string& name, const Field& field) {
    const std::string key = fold_case(name);
    const bool is_given = store.db().integer("SELECT max(given) FROM fields WHERE document = ? AND key = ?",
                                             {document, key}) != 0;
    store.db().run("DELETE FROM fields WHERE document = ? AND key = ?", {document, key});
    insert_field(store, document, name, field, is_given ? FieldOrigin::given : FieldOrigin::extracted);
}

bool has_field(Store& store, DocumentId document, std::string_view name) {
    return store.db().integer("SELECT 1 FROM fields WHERE document = ? AND key = ?",
                              {document, fold_case(name)}) != 0;
}

void queue_filling(Store& store, DocumentId document) {
    store.db().run(
        "INSERT INTO unfilled_documents (document) SELECT CAST(? AS INTEGER)"
        " WHERE EXISTS (SELECT 1 FROM declared_fields) ON CONFLICT (document) DO NOTHING",
        {document});
}

}  // namespace recount
