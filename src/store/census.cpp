#include "store/census.hpp"

#include "store/engine.hpp"

namespace recount {
namespace {

constexpr int runs_kept = 1000;

Tally tally(Store& store, std::string_view select) {
    Tally counts;
    for (const sql::Row row : store.db().query(select)) {
        counts.emplace_back(row.text(0), row.integer(1));
    }
    return counts;
}

}  // namespace

Census take_census(Store& store) {
    const auto snapshot = store.snapshot();
    sql::Database& db = store.db();
    return {
        .format = static_cast<std::int64_t>(db.engine().format(db)),
        .documents = db.integer("SELECT count(*) FROM documents WHERE state = 'current'"),
        .passages =
            db.integer("SELECT count(*) FROM parts t JOIN passages p ON p.part = t.id WHERE t.live = 1"),
        .chunks = db.integer("SELECT count(*) FROM chunks WHERE corpus = 0"),
        .claims = db.integer("SELECT count(*) FROM occurrences WHERE current = 1"),
        .entities = db.integer("SELECT count(*) FROM entities WHERE facts > 0"),
        .facts = db.integer("SELECT count(*) FROM facts WHERE believed = 1"),
        .skills = db.integer("SELECT count(*) FROM skills WHERE level > 0"),
        .bytes = store.exists() ? db.engine().bytes(store) : 0,
        .documents_by_family = tally(
            store,
            "SELECT family, count(*) FROM documents WHERE state = 'current' GROUP BY family ORDER BY 1"),
        .materials_by_status = tally(
            store,
            "SELECT status, count(*) FROM materials WHERE status != 'opened' GROUP BY status ORDER BY 1"),
        .jobs_by_state = tally(store, "SELECT state, count(*) FROM jobs GROUP BY state ORDER BY 1"),
        .last_run = db.text("SELECT summary FROM runs WHERE kind = 'ingest' ORDER BY id DESC LIMIT 1"),
    };
}

Tally tally_sources(Store& store) {
    // "0" follows "/", so the range holds all that is under the root.
    return tally(store,
                 "WITH held AS (SELECT r.source AS root, substr(d.source, length(r.source) + 2) AS rest"
                 " FROM roots r JOIN documents d ON d.source >= r.source AND d.source < r.source || '0'"
                 " WHERE d.state = 'current' AND substr(d.source, length(r.source) + 1, 1) IN ('', '/', '#'))"
                 " SELECT root, count(*) FROM held GROUP BY root"
                 " UNION SELECT root || '/' || substr(rest, 1, instr(rest, '/')), count(*) FROM held"
                 " WHERE instr(rest, '/') > 0 GROUP BY 1 ORDER BY 1");
}

Tally tally_speakers(Store& store) {
    return tally(store,
                 "SELECT min(s.name), count(*) FROM parts t JOIN passage_speakers ps ON ps.part = t.id"
                 " JOIN speakers s ON s.id = ps.speaker WHERE t.live = 1 AND s.name != ''"
                 " GROUP BY s.folded_name ORDER BY 2 DESC, 1");
}

void record_run(Store& store, std::string_view kind, Time started, std::string_view summary) {
    auto transaction = store.transaction();
    store.db().run("INSERT INTO runs (kind, started, finished, summary) VALUES (?, ?, ?, ?)",
                   {kind, started.unix_ms, Time::now().unix_ms, summary});
    store.db().run("DELETE FROM runs WHERE id <= (SELECT max(id) FROM runs) - ?", {runs_kept});
    transaction.commit();
}

}  // namespace recount
