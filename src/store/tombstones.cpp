#include "store/tombstones.hpp"

#include <fmt/format.h>

#include "store/materials.hpp"
#include "store/withdrawal.hpp"

// A mark is one of these:
//   doc_…      the document's ID, or the one that its file would have outside an export
//   bytes:…    a hash of the hash of one of its versions
//   key:…      one of its `message_keys`, so that no fork of the conversation brings the message back
//   in:doc_…   a file that held it. This one turns nothing away.

namespace recount {
namespace {

std::string bytes_mark(const Digest& hash) {
    constexpr std::size_t length = 26;
    return "bytes:" + hash_fields({"forgotten", hash.bytes()}).abbreviated(length);
}

void add_mark(Store& store, std::string_view document_id, std::string_view mark) {
    store.db().run("INSERT INTO tombstones VALUES (?, ?) ON CONFLICT DO NOTHING", {mark, document_id});
}

}  // namespace

Tombstones::Tombstones(Store& store) {
    for (const sql::Row row : store.db().query("SELECT mark, document FROM tombstones")) {
        documents_by_mark_.emplace(row.text(0), row.text(1));
    }
}

std::string Tombstones::find(const std::string& mark) const {
    const auto found = documents_by_mark_.find(mark);
    return found == documents_by_mark_.end() ? "" : found->second;
}

std::string Tombstones::of_file(std::string_view source) const {
    return documents_by_mark_.empty() ? "" : find(file_document_id(source));
}

std::string Tombstones::of_record(std::string_view family, std::string_view record_id) const {
    return documents_by_mark_.empty() ? "" : find(record_document_id(family, record_id));
}

std::string Tombstones::of_bytes(const Digest& hash) const {
    return documents_by_mark_.empty() ? "" : find(bytes_mark(hash));
}

std::string Tombstones::of_message(std::int64_t key) const {
    return documents_by_mark_.empty() ? "" : find(fmt::format("key:{}", key));
}

Material stand_in_for(std::string_view document_id) {
    const std::string source = fmt::format("forgotten:{}", document_id);
    return {.source = source,
            .path = source,
            .status = MaterialStatus::skipped,
            .reason = fmt::format("It was forgotten. `recount forget --lift {}` lets it be read again.",
                                  document_id)};
}

std::vector<std::string> find_forgotten(Store& store, std::string_view document_id) {
    std::vector<std::string> found;
    for (const sql::Row row : store.db().query(
             "SELECT DISTINCT document FROM tombstones WHERE mark IN (?1, 'in:' || ?1) ORDER BY 1",
             {document_id})) {
        found.push_back(row.text(0));
    }
    return found;
}

void bury(Store& store, std::string_view document_id, std::string_view source) {
    sql::Database& db = store.db();
    db.run(
        "INSERT INTO documents (public_id, state, versioning, family, subproduct, source, file_type, title,"
        " time_source, role) VALUES (?1, 'staged', '', '', '', ?2, '', '', '', '')"
        " ON CONFLICT (public_id) DO UPDATE SET source = ?2",
        {document_id, source});
    const DocumentId document{db.integer("SELECT id FROM documents WHERE public_id = ?", {document_id})};
    db.run("INSERT INTO due_erasures VALUES (?) ON CONFLICT DO NOTHING", {document});
    if (db.integer("SELECT state = 'current' FROM documents WHERE id = ?", {document}) != 0) {
        withdraw_document(store, document);
    }

    add_mark(store, document_id, document_id);
    if (find_material(store, source)) {
        add_mark(store, document_id, file_document_id(source));
    }
    for (const sql::Row row : db.query("SELECT hash FROM versions WHERE document = ? UNION"
                                       " SELECT hash FROM materials WHERE source = ? AND pieces IS NOT NULL",
                                       {document, source})) {
        add_mark(store, document_id, bytes_mark(row.digest(0)));
    }
    db.run(
        "INSERT INTO tombstones SELECT 'key:' || key, ? FROM message_keys WHERE document = ?"
        " ON CONFLICT DO NOTHING",
        {document_id, document});
}

void bury_picture(Store& store, std::string_view document_id, std::string_view source, const Digest& hash) {
    add_mark(store, document_id, file_document_id(source));
    add_mark(store, document_id, bytes_mark(hash));
}

void note_container(Store& store, std::string_view document_id, std::string_view source) {
    add_mark(store, document_id, "in:" + file_document_id(source));
}

void lift_tombstone(Store& store, std::string_view document_id) {
    store.db().run("DELETE FROM tombstones WHERE document = ?", {document_id});
    remove_material(store, stand_in_for(document_id).source);
    // Any archive or export may hold it, and none would be opened again while it is unchanged.
    store.db().run(
        "UPDATE materials SET recipe = '' WHERE recipe != '' AND (status = 'opened' OR detection != '')");
}

}  // namespace recount
