#include "store/withdrawal.hpp"

#include "store/currency.hpp"
#include "store/name_index.hpp"
#include "store/skill_evidence.hpp"

namespace recount {
namespace {

void restore_claims(Store& store, PartId part) {
    for (const sql::Row row : store.db().query(
             "SELECT p.start, x.extraction FROM passages p"
             " LEFT JOIN passage_extractions x USING (part, start) WHERE p.part = ? ORDER BY p.start",
             {part})) {
        if (row.is_null(1)) {
            queue_extraction(store, part);
        } else {
            make_current(store, {.part = part, .start = row.integer(0)}, row.id<ExtractionId>(1));
        }
    }
}

}  // namespace

void withdraw_document(Store& store, DocumentId document) {
    sql::Database& db = store.db();
    for (const PartId part :
         db.ids<PartId>("SELECT id FROM parts WHERE document = ? AND live = 1 ORDER BY id", {document})) {
        end_claims(store, part, CurrencyReason::withdrawn);
        remove_skill_records(store, part);
        db.run("UPDATE parts SET live = 0 WHERE id = ?", {part});
        db.run("INSERT INTO withheld_parts VALUES (?)", {part});
    }
    remove_name(store, document);
    db.run("UPDATE documents SET state = 'withdrawn' WHERE id = ?", {document});
}

std::vector<PartId> release_parts(Store& store, DocumentId document) {
    sql::Database& db = store.db();
    auto parts = db.ids<PartId>(
        "SELECT id FROM parts JOIN withheld_parts ON part = id WHERE document = ? ORDER BY id", {document});
    for (const PartId part : parts) {
        db.run("UPDATE parts SET live = 1 WHERE id = ?", {part});
        db.run("DELETE FROM withheld_parts WHERE part = ?", {part});
    }
    return parts;
}

void restore_document(Store& store, DocumentId document) {
    sql::Database& db = store.db();
    const std::vector<PartId> parts = release_parts(store, document);
    for (const PartId part : parts) {
        restore_claims(store, part);
        queue_scan(store, part, false);
    }
    db.run("UPDATE documents SET state = ? WHERE id = ?", {parts.empty() ? "absent" : "current", document});
    if (!parts.empty()) {
        add_name(store, document, db.text("SELECT public_id FROM documents WHERE id = ?", {document}),
                 db.text("SELECT source FROM documents WHERE id = ?", {document}));
    }
}

}  // namespace recount
