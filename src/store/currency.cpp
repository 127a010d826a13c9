#include "store/currency.hpp"

namespace recount {
namespace {

void flip(Store& store, std::int64_t occurrence, bool current, CurrencyReason reason) {
    store.db().run("UPDATE occurrences SET current = ? WHERE id = ?", {current, occurrence});
    store.db().run("INSERT INTO currency (occurrence, current, reason, recorded) VALUES (?, ?, ?, ?)",
                   {occurrence, current, name_of(reason), Time::now().unix_ms});
    store.db().run("INSERT INTO due_occurrences VALUES (?) ON CONFLICT DO NOTHING", {occurrence});
}

}  // namespace

void queue_extraction(Store& store, PartId part) {
    store.db().run("INSERT INTO unextracted_parts VALUES (?, 0) ON CONFLICT DO NOTHING", {part});
}

void end_claims(Store& store, PartId part, CurrencyReason reason) {
    store.db().run("DELETE FROM unextracted_parts WHERE part = ?", {part});
    for (const OccurrenceId id : store.db().ids<OccurrenceId>(
             "SELECT id FROM occurrences WHERE part = ? AND current = 1 ORDER BY start, id", {part})) {
        flip(store, id.value, false, reason);
    }
    // Evidence in doubt outlasts its claim, but not its text.
    store.db().run(
        "INSERT INTO due_occurrences SELECT occurrence FROM evidence WHERE state IN ('doubted', 'kept')"
        " AND document = (SELECT document FROM parts WHERE id = ?) ON CONFLICT DO NOTHING",
        {part});
}

bool make_current(Store& store, PassageKey passage, ExtractionId extraction) {
    struct Row {
        std::int64_t id = 0;
        bool is_current = false;
        bool is_wanted = false;
    };
    std::vector<Row> rows;
    for (const sql::Row row : store.db().query(
             "SELECT id, current, extraction = ? FROM occurrences WHERE part = ? AND start = ? ORDER BY id",
             {extraction, passage.part, passage.start})) {
        rows.push_back(
            {.id = row.integer(0), .is_current = row.integer(1) != 0, .is_wanted = row.integer(2) != 0});
    }
    bool has_some = false;
    for (const Row& row : rows) {
        has_some = has_some || row.is_wanted;
        if (row.is_current != row.is_wanted) {
            flip(store, row.id, row.is_wanted,
                 row.is_wanted ? CurrencyReason::restored : CurrencyReason::reextracted);
        }
    }
    return has_some;
}

}  // namespace recount
