#include "store/exported.hpp"

#include "store/objects.hpp"

namespace recount {
namespace {

constexpr std::string_view export_prefix = "exported to ";

sql::Rows parts_of(Store& store, RepresentationId representation) {
    return store.db().query(
        "SELECT t.markdown, t.hash, t.size FROM representations r, json_each(r.parts) listed"
        " JOIN parts t ON t.id = listed.value WHERE r.id = ? ORDER BY listed.key",
        {representation});
}

}  // namespace

void remember_export(Store& store, const std::string& folder) {
    const std::string name = std::string(export_prefix) + folder;
    // Looking first spares an export the wait for a writer.
    if (store.property(name).empty()) {
        store.set_property(name, folder);
    }
}

std::vector<std::string> exported_folders(Store& store) {
    std::vector<std::string> folders;
    for (const sql::Row row : store.db().query(
             "SELECT value FROM properties WHERE name LIKE ? || '%' ORDER BY name", {export_prefix})) {
        folders.push_back(row.text(0));
    }
    return folders;
}

Digest fingerprint_of(Store& store, RepresentationId representation) {
    Hasher hasher;
    for (const sql::Row row : parts_of(store, representation)) {
        hasher.add_field(row.view(1));
        hasher.add_field(
            std::to_string(row.integer(2)));  // Annotating a part changes this, but not its hash.
    }
    return hasher.finish();
}

void each_markdown_part(Store& store, RepresentationId representation,
                        const std::function<void(std::string_view)>& visit) {
    for (const sql::Row row : parts_of(store, representation)) {
        visit(load_object(store, row.id<ObjectId>(0)));
    }
}

ClaimPlace place_of(Store& store, OccurrenceId occurrence) {
    auto rows = store.db().query(
        "SELECT d.public_id, t.hash, o.spans, o.speaker_name, o.asserted, o.asserted_offset FROM occurrences "
        "o"
        " JOIN parts t ON t.id = o.part JOIN documents d ON d.id = t.document WHERE o.id = ?",
        {occurrence});
    const auto row = rows.next();
    if (!row) {
        return {};
    }
    return {
        .document = row->text(0),
        .fingerprint = hash_fields({row->view(1), row->view(2), row->view(3), row->view(4), row->view(5)})};
}

}  // namespace recount
