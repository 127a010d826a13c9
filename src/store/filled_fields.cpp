#include "store/filled_fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "store/fields.hpp"
#include "store/objects.hpp"

namespace recount {
namespace {

constexpr std::string_view fields_basis_property = "fields_basis";
constexpr std::string_view from_unfilled =
    "FROM unfilled_documents u JOIN documents d ON d.id = u.document WHERE d.state = 'current'";

std::vector<std::string> names_left_out(Store& store, std::span<const FieldDeclaration> fields) {
    std::vector<std::string> names;
    for (const sql::Row row : store.db().query("SELECT key, name FROM declared_fields ORDER BY ordinal")) {
        if (!std::ranges::contains(fields, row.view(0),
                                   [](const FieldDeclaration& field) { return fold_case(field.name); })) {
            names.push_back(row.text(1));
        }
    }
    return names;
}

}  // namespace

Queue metadata_queue() {
    return {.stage = "metadata"};
}

DocumentId document_of(const Job& job) {
    return DocumentId{parse_integer(job.subject).value_or(0)};
}

std::string fields_basis(Store& store) {
    return store.property(fields_basis_property);
}

std::vector<std::string> replace_declarations(Store& store, std::span<const FieldDeclaration> fields,
                                              std::string_view basis) {
    sql::Database& db = store.db();
    auto transaction = store.transaction();
    std::vector<std::string> left_out = names_left_out(store, fields);
    db.run("DELETE FROM declared_fields");
    for (int ordinal = 0; const FieldDeclaration& field : fields) {
        db.run("INSERT INTO declared_fields (key, name, type, is_multiple, ordinal) VALUES (?, ?, ?, ?, ?)",
               {fold_case(field.name), field.name, name_of(field.type), field.is_multiple, ordinal++});
    }
    db.run("DELETE FROM fields WHERE filled = 1 AND key NOT IN (SELECT key FROM declared_fields)");
    db.run("DELETE FROM jobs WHERE stage = 'metadata'");
    db.run("DELETE FROM unfilled_documents");
    if (!fields.empty()) {
        db.run("INSERT INTO unfilled_documents (document) SELECT id FROM documents");
    }
    store.set_property(fields_basis_property, basis);
    transaction.commit();
    return left_out;
}

std::optional<FieldSource> find_field_source(Store& store, DocumentId document) {
    auto rows = store.db().query(
        "SELECT representation, source, title, coalesce(time, 0) FROM documents"
        " WHERE id = ? AND state = 'current'",
        {document});
    return rows.next().transform([&](const sql::Row& row) {
        return FieldSource{.id = document,
                           .representation = row.id<RepresentationId>(0),
                           .source = row.text(1),
                           .title = row.text(2),
                           .time_ms = row.integer(3)};
    });
}

void each_text(Store& store, const FieldSource& document,
               const std::function<bool(std::string_view)>& visit) {
    for (const ObjectId markdown : store.db().ids<ObjectId>(
             "SELECT markdown FROM parts WHERE document = ? AND representation = ? ORDER BY start",
             {document.id, document.representation})) {
        if (!visit(load_object(store, markdown))) {
            return;
        }
    }
}

std::vector<DocumentId> list_unfilled(Store& store) {
    return store.db().ids<DocumentId>(fmt::format("SELECT u.document {} ORDER BY u.document", from_unfilled));
}

std::int64_t count_unfilled(Store& store) {
    return store.db().integer(fmt::format("SELECT count(*) {}", from_unfilled));
}

std::int64_t count_current_documents(Store& store) {
    return store.db().integer("SELECT count(*) FROM documents WHERE state = 'current'");
}

void shelve_idle_jobs(Store& store) {
    if (count_jobs(store, metadata_queue()) == 0) {
        return;
    }
    auto transaction = store.transaction();
    for (const DocumentId document : store.db().ids<DocumentId>(
             "SELECT d.id FROM documents d WHERE d.state <> 'current' AND EXISTS"
             " (SELECT 1 FROM jobs j WHERE j.stage = 'metadata' AND j.subject = CAST(d.id AS TEXT))")) {
        remove_job(store, metadata_queue(), std::to_string(document.value));
        queue_filling(store, document);
    }
    transaction.commit();
}

bool begin_filling(Store& store, const FieldSource& document) {
    if (find_field_source(store, document.id) != document ||
        store.db().change("DELETE FROM unfilled_documents WHERE document = ?", {document.id}) == 0) {
        return false;
    }
    store.db().run("DELETE FROM fields WHERE document = ? AND filled = 1", {document.id});
    remove_job(store, metadata_queue(), std::to_string(document.id.value));
    return true;
}

std::optional<std::vector<std::string>> find_field_answer(Store& store, const Digest& input) {
    const std::string answer = store.db().text(
        "SELECT answer FROM field_answers WHERE input = ? ORDER BY document LIMIT 1", {input});
    if (answer.empty()) {
        return std::nullopt;
    }
    JsonParser parser;
    std::vector<std::string> values;
    for (const JsonValue value : require(parser.parse(answer)).items()) {
        values.push_back(value.scalar());
    }
    return values;
}

void save_field_answer(Store& store, DocumentId document, std::string_view name, const Digest& input,
                       const std::vector<std::string>& values) {
    store.db().run(
        "INSERT INTO field_answers (document, key, input, answer) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (document, key) DO UPDATE SET input = excluded.input, answer = excluded.answer",
        {document, fold_case(name), input, Json(values).text()});
}

}  // namespace recount
