#include "store/merging.hpp"

namespace recount {

std::optional<MergeBase> find_merge_base(Store& store, std::string_view document_id) {
    auto rows = store.db().query(
        "SELECT v.hash, v.pieces, v.modified, r.converter FROM documents d"
        " JOIN representations r ON r.id = d.representation JOIN versions v ON v.id = r.version"
        " WHERE d.public_id = ?",
        {document_id});
    return rows.next().transform([&](const sql::Row& row) {
        return MergeBase{.original = load_original(store, row.digest(0), row.view(1)),
                         .modified_ms = row.integer(2),
                         .converter = row.text(3)};
    });
}

bool has_message_key(Store& store, std::int64_t key) {
    return store.db().integer("SELECT 1 FROM message_keys WHERE key = ?", {key}) != 0;
}

}  // namespace recount
