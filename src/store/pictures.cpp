#include "store/pictures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "store/layout.hpp"
#include "store/materials.hpp"

namespace recount {
namespace {

std::size_t shared_length(std::string_view one, std::string_view other) {
    return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

KeptPicture read_picture(const sql::Row& row) {
    return {.source = row.text(0), .hash = row.digest(1), .pieces = row.text(2)};
}

/// Goes on from a FROM. It finds the parts `t` that have the picture `p` attached, and its annotations `a`.
constexpr std::string_view uses_of_picture =
    "annotations a JOIN annotation_uses u ON u.annotation = a.key JOIN parts t ON t.id = u.part"
    " WHERE a.reference = p.path";

/// Its parts are looked through again, as after any change of an annotation.
void change_state(Store& store, std::string_view path, std::string_view from, std::string_view to,
                  std::string_view reason) {
    store.db().run(
        "DELETE FROM annotation_scans WHERE part IN (SELECT u.part FROM annotations a"
        " JOIN annotation_uses u ON u.annotation = a.key WHERE a.reference = ? AND a.state = ?)",
        {path, from});
    store.db().run("UPDATE annotations SET state = ?, reason = ? WHERE reference = ? AND state = ?",
                   {to, reason, path, from});
}

std::vector<KeptPicture> attached_pictures(Store& store, std::string_view document_id) {
    std::vector<KeptPicture> found;
    for (const sql::Row row :
         store.db().query("SELECT DISTINCT d.family, d.source, r.notes FROM documents d"
                          " JOIN versions v ON v.document = d.id JOIN representations r ON r.version = v.id"
                          " WHERE d.public_id = ?",
                          {document_id})) {
        Description notes;
        decode_notes(row.view(2), notes);
        std::erase_if(notes.attachments, [](const Attachment& one) { return one.path.empty(); });
        for (const Attachment& attachment : notes.attachments) {
            if (auto picture = find_picture(store, row.view(0), row.view(1), attachment.path)) {
                found.push_back(std::move(*picture));
            }
        }
    }
    return found;
}

}  // namespace

std::optional<KeptPicture> find_picture(Store& store, std::string_view family, std::string_view record_source,
                                        std::string_view path) {
    // The export's root is one of the folders above the record's file.
    for (std::string_view folder = record_source; folder.contains('/');) {
        folder = folder.substr(0, folder.rfind('/'));
        const std::string source = fmt::format("{}/{}", folder, path);
        auto rows = store.db().query("SELECT source, hash, pieces FROM pictures WHERE source = ?", {source});
        if (const auto row = rows.next()) {
            return read_picture(*row);
        }
        if (find_material(store, source)) {
            return std::nullopt;
        }
    }
    // In an export of several archives, the picture can be in another than the record.
    std::optional<KeptPicture> nearest;
    for (const sql::Row row : store.db().query(
             "SELECT source, hash, pieces FROM pictures WHERE path = ? AND family = ? ORDER BY source",
             {path, family})) {
        if (!nearest ||
            shared_length(row.view(0), record_source) > shared_length(nearest->source, record_source)) {
            nearest = read_picture(row);
        }
    }
    return nearest;
}

void put_picture(Store& store, const Material& material, std::string_view path, const Original& bytes) {
    const std::string pieces = put_original(store, bytes);
    store.db().run(
        "INSERT INTO pictures (source, family, path, hash, pieces) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (source) DO UPDATE SET family = excluded.family, path = excluded.path,"
        "  hash = excluded.hash, pieces = excluded.pieces",
        {material.source, material.family, path, bytes.hash, sql::Blob{pieces}});
    change_state(store, path, "refused", "pending", "");
}

bool has_picture(Store& store, std::string_view source) {
    return store.db().integer("SELECT 1 FROM pictures WHERE source = ?", {source}) != 0;
}

std::vector<std::string> documents_describing(Store& store, std::string_view source) {
    std::vector<std::string> ids;
    for (const sql::Row row : store.db().query(
             fmt::format("SELECT d.public_id FROM documents d WHERE d.id IN (SELECT t.document"
                         " FROM pictures p, {} AND p.source = ? AND a.state = 'done') ORDER BY d.public_id",
                         uses_of_picture),
             {source})) {
        ids.push_back(row.text(0));
    }
    return ids;
}

void release_pictures(Store& store) {
    store.db().run(
        "UPDATE materials SET status = 'processed', reason = '' WHERE status = 'delayed'"
        " AND EXISTS (SELECT 1 FROM pictures p WHERE p.source = materials.source"
        "  AND NOT EXISTS (SELECT 1 FROM annotations a WHERE a.reference = p.path AND a.state = 'pending'))");
}

void fail_picture(Store& store, std::string_view source, std::string_view reason) {
    store.db().run("UPDATE materials SET status = 'failed', reason = ? WHERE source = ?", {reason, source});
}

std::vector<KeptPicture> remove_pictures(Store& store, std::string_view document_id) {
    std::vector<KeptPicture> removed;
    const auto remove_where = [&](const std::string& condition, const sql::Value& value) {
        std::vector<std::pair<KeptPicture, std::string>> found;
        for (const sql::Row row : store.db().query(
                 "SELECT p.source, p.hash, p.pieces, p.path FROM pictures p WHERE " + condition, {value})) {
            found.emplace_back(read_picture(row), row.text(3));
        }
        for (auto& [picture, path] : found) {
            store.db().run("DELETE FROM pictures WHERE source = ?", {picture.source});
            if (store.db().integer("SELECT 1 FROM pictures WHERE path = ?", {path}) == 0) {
                change_state(store, path, "pending", "refused", "The picture was forgotten.");
            }
            removed.push_back(std::move(picture));
        }
    };
    remove_where("p.source = (SELECT source FROM documents WHERE public_id = ?)", document_id);
    std::vector<KeptPicture> own = attached_pictures(store, document_id);
    own.append_range(removed);
    for (const KeptPicture& picture : own) {
        remove_where(fmt::format("p.hash = ? AND NOT EXISTS (SELECT 1 FROM {}"
                                 " AND t.document NOT IN (SELECT document FROM due_erasures))",
                                 uses_of_picture),
                     picture.hash);
    }
    return removed;
}

}  // namespace recount
