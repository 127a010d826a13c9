#include "store/conversions.hpp"

#include <fmt/format.h>

#include "store/filter_sql.hpp"

namespace recount {

void each_conversion(Store& store, const Filter& filter, std::string_view document_id,
                     const std::function<void(const ConversionRow&)>& visit) {
    Condition condition = document_condition(store, filter);
    if (!document_id.empty()) {
        condition.text += " AND d.public_id = ?";
        condition.parameters.emplace_back(std::string(document_id));
    }
    const std::string select = fmt::format(
        "SELECT d.public_id, d.source, d.file_type, r.converter, r.passed_over FROM documents d"
        " JOIN representations r ON r.id = d.representation WHERE d.state = 'current' AND {} ORDER BY d.id",
        condition.text);
    for (const sql::Row row : store.db().scan(select, condition.values())) {
        visit({.document_id = row.view(0),
               .source = row.view(1),
               .file_type = row.view(2),
               .provenance = {.converter = row.text(3), .passed_over = row.text(4)}});
    }
}

StoredVersion load_current_version(Store& store, const StoredDocument& stored) {
    StoredVersion version;
    for (const sql::Row row : store.db().query("SELECT v.hash, v.pieces, v.modified FROM representations r"
                                               " JOIN versions v ON v.id = r.version WHERE r.id = ?",
                                               {stored.representation})) {
        version = {.original = load_original(store, row.digest(0), row.view(1)),
                   .modified_ms = row.is_null(2) ? std::nullopt : std::optional(row.integer(2))};
    }
    return version;
}

}  // namespace recount
