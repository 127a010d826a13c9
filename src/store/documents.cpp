#include "store/documents.hpp"

#include <fmt/format.h>

#include "store/fields.hpp"
#include "store/filter_sql.hpp"
#include "store/layout.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

constexpr std::string_view select_documents =
    "SELECT d.id, d.representation, d.public_id, d.state, d.versioning, d.family, d.subproduct, d.source,"
    "  d.file_type, d.title, d.time, d.time_offset, d.time_source, d.role, r.converter, r.notes"
    " FROM documents d JOIN representations r ON r.id = d.representation";

StoredDocument read_document(Store& store, const sql::Row& row) {
    StoredDocument stored{.key = row.id<DocumentId>(0), .representation = row.id<RepresentationId>(1)};
    stored.is_withdrawn = row.view(3) == "withdrawn";
    stored.document = {
        .id = row.text(2),
        .state = from_name<DocumentState>(row.view(3)).value_or(DocumentState::absent),
        .versioning = from_name<Versioning>(row.view(4)).value_or(Versioning::living),
        .family = row.text(5),
        .subproduct = row.text(6),
        .source = row.text(7),
        .file_type = row.text(8),
        .description = {.title = row.text(9),
                        .time = row.time(10),
                        .time_source = from_name<TimeSource>(row.view(12)).value_or(TimeSource::none),
                        .author = from_name<Role>(row.view(13)).value_or(Role::other),
                        .metadata = load_metadata(store, stored.key)},
        .converter = row.text(14),
    };
    decode_notes(row.view(15), stored.document.description);
    return stored;
}

}  // namespace

std::optional<StoredDocument> find_document(Store& store, std::string_view public_id) {
    auto rows = store.db().query(fmt::format("{} WHERE d.public_id = ?", select_documents), {public_id});
    return rows.next().transform([&](const sql::Row& row) { return read_document(store, row); });
}

std::vector<StoredDocument> documents_from(Store& store, std::string_view source, bool looks_inside) {
    std::vector<StoredDocument> documents;
    // '0' is the character after '/', which comes after '#'.
    for (const sql::Row row : store.db().query(
             fmt::format(
                 "{} WHERE d.source >= ?1 AND d.source < ?1 || '0' AND (d.source = ?1 OR"
                 " (?2 = 1 AND substr(d.source, length(?1) + 1, 1) IN ('#', '/'))) ORDER BY d.source, d.id",
                 select_documents),
             {source, looks_inside})) {
        documents.push_back(read_document(store, row));
    }
    return documents;
}

bool has_documents(Store& store) {
    return store.db().integer("SELECT 1 FROM documents WHERE state = 'current' LIMIT 1") != 0;
}

void each_document(Store& store, const Filter& filter,
                   const std::function<bool(const StoredDocument&)>& visit) {
    const auto snapshot = store.snapshot();
    const Condition condition = document_condition(store, filter);
    const std::string select =
        fmt::format("{} WHERE d.state = 'current' AND {} ORDER BY d.source, d.public_id", select_documents,
                    condition.text);
    for (const sql::Row row : store.db().scan(select, condition.values())) {
        if (!visit(read_document(store, row))) {
            return;
        }
    }
}

Representation load_representation(Store& store, std::string_view document_id,
                                   RepresentationId representation) {
    Representation loaded;
    for (const sql::Row row :
         store.db().query("SELECT t.markdown, t.layout FROM representations r, json_each(r.parts) listed"
                          " JOIN parts t ON t.id = listed.value WHERE r.id = ? ORDER BY listed.key",
                          {representation})) {
        append_part(loaded, document_id, load_object(store, row.id<ObjectId>(0)), row.view(1));
    }
    for (Turn& turn : loaded.whole.turns) {
        turn.speaker.role = effective_role(store, turn.speaker);
    }
    return loaded;
}

std::vector<Revision> list_revisions(Store& store, const StoredDocument& stored) {
    std::vector<Revision> revisions;
    for (const sql::Row row : store.db().query(
             "SELECT r.id, v.hash, v.size, r.recorded, r.converter FROM versions v"
             " JOIN representations r ON r.version = v.id WHERE v.document = ? ORDER BY r.id DESC",
             {stored.key})) {
        revisions.push_back({.representation = row.id<RepresentationId>(0),
                             .version = public_version_id(stored.document.id, row.digest(1)),
                             .hash = row.digest(1),
                             .size = row.size(2),
                             .recorded = {.unix_ms = row.integer(3)},
                             .converter = row.text(4),
                             .is_current = row.id<RepresentationId>(0) == stored.representation});
    }
    return revisions;
}

}  // namespace recount
