#include "store/check.hpp"

#include <array>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "store/engine.hpp"
#include "store/keyword_index.hpp"
#include "store/layout.hpp"
#include "store/objects.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

using Problems = std::vector<std::string>;

constexpr std::size_t max_problems = 100;

struct Invariant {
    std::string_view breach;
    std::string_view rows;  ///< That breach it.
};

constexpr auto invariants = std::to_array<Invariant>({
    {"documents have no representation",
     "documents d WHERE state != 'staged'"
     " AND NOT EXISTS (SELECT 1 FROM representations WHERE id = d.representation)"},
    {"representations have no version",
     "representations r WHERE NOT EXISTS (SELECT 1 FROM versions WHERE id = r.version)"},
    {"versions have no document",
     "versions v WHERE NOT EXISTS (SELECT 1 FROM documents WHERE id = v.document)"},
    {"parts of representations are missing",
     "representations r, json_each(r.parts) listed"
     " WHERE NOT EXISTS (SELECT 1 FROM parts WHERE id = listed.value)"},
    {"parts of current documents are not searchable",
     "documents d JOIN representations r ON r.id = d.representation, json_each(r.parts) listed"
     " JOIN parts t ON t.id = listed.value"
     " WHERE d.state = 'current' AND (t.live = 0 OR t.representation != r.id)"},
    {"parts are searchable though their document is not current",
     "parts t JOIN documents d ON d.id = t.document WHERE t.live = 1 AND d.state != 'current'"},
    {"parts have no text", "parts t WHERE NOT EXISTS (SELECT 1 FROM objects WHERE id = t.markdown)"},
    {"passages have no part", "passages p WHERE NOT EXISTS (SELECT 1 FROM parts WHERE id = p.part)"},
    {"passages have no chunk", "passages p WHERE NOT EXISTS (SELECT 1 FROM chunks WHERE id = p.chunk)"},
    {"claims are current though their text is not searchable",
     "occurrences o WHERE current = 1 AND NOT EXISTS (SELECT 1 FROM parts WHERE id = o.part AND live = 1)"},
    {"claims are current though their passage has another extraction",
     "occurrences o WHERE current = 1 AND NOT EXISTS (SELECT 1 FROM passage_extractions"
     " WHERE part = o.part AND start = o.start AND extraction = o.extraction)"},
    {"claims disagree with the ledger of their currency",
     "occurrences o WHERE current != coalesce((SELECT current FROM currency WHERE occurrence = o.id"
     " ORDER BY id DESC LIMIT 1), 1)"},
    {"claims have no text", "claims k WHERE NOT EXISTS (SELECT 1 FROM chunks WHERE id = k.chunk)"},
    {"claims or their extractions are missing",
     "occurrences o WHERE NOT EXISTS (SELECT 1 FROM claims WHERE id = o.claim)"
     " OR NOT EXISTS (SELECT 1 FROM extractions WHERE id = o.extraction)"},
    {"pieces of evidence lack their claim or their names",
     "evidence v WHERE NOT EXISTS (SELECT 1 FROM occurrences WHERE id = v.occurrence)"
     " OR NOT EXISTS (SELECT 1 FROM mentions WHERE id = v.subject)"
     " OR (object IS NOT NULL AND NOT EXISTS (SELECT 1 FROM mentions WHERE id = v.object))"},
    {"pieces of evidence are current though their claim is not",
     "evidence v JOIN occurrences o ON o.id = v.occurrence WHERE v.state = 'current' AND o.current = 0"
     " AND NOT EXISTS (SELECT 1 FROM due_occurrences WHERE occurrence = o.id)"},
    {"facts rest on evidence that has ended; `recount rebuild` mends that",
     "links l JOIN evidence v ON v.id = l.evidence WHERE l.current = 1 AND v.state = 'ended'"
     " AND NOT EXISTS (SELECT 1 FROM due_slots WHERE slot = v.slot)"},
    {"facts have counts that a recount does not give; `recount rebuild` mends that",
     "facts f, (SELECT 'supports' AS stance UNION ALL SELECT 'contradicts') s"
     " WHERE CASE s.stance WHEN 'supports' THEN f.support ELSE f.against END !="
     " (SELECT count(DISTINCT text) FROM (SELECT min(x.hash) AS text FROM links l"
     "  JOIN evidence v ON v.id = l.evidence JOIN occurrences o ON o.id = v.occurrence"
     "  JOIN parts t ON t.id = o.part JOIN objects x ON x.id = t.markdown"
     "  WHERE l.fact = f.id AND l.current = 1 AND l.stance = s.stance GROUP BY v.document) texts)"},
    {"facts disagree with the log of beliefs",
     "facts f WHERE ((believed, valid_from, valid_to, until, rivals) = (SELECT believed, valid_from,"
     " valid_to, until, rivals FROM beliefs WHERE fact = f.id ORDER BY id DESC LIMIT 1)) IS NOT TRUE"},
    {"entities have a wrong count of facts; `recount rebuild` mends that",
     "entities e WHERE facts != (SELECT count(*) FROM facts WHERE subject = e.id AND believed = 1) +"
     " (SELECT count(*) FROM facts WHERE object = e.id AND believed = 1)"},
    {"entities are not where their merges lead; `recount rebuild` mends that",
     "entities e WHERE root != coalesce((SELECT root FROM entities WHERE id = e.parent), id)"},
    {"names have no entity", "mentions m WHERE NOT EXISTS (SELECT 1 FROM entities WHERE id = m.entity)"},
    {"records for skills have no passage or no name",
     "skill_evidence v WHERE NOT EXISTS (SELECT 1 FROM passages WHERE part = v.part AND start = v.passage)"
     " OR NOT EXISTS (SELECT 1 FROM candidates WHERE id = v.candidate)"},
    {"uses of annotations lack their annotation or their part",
     "annotation_uses u WHERE NOT EXISTS (SELECT 1 FROM annotations a WHERE a.key = u.annotation)"
     " OR NOT EXISTS (SELECT 1 FROM parts WHERE id = u.part)"},
    {"answers on fields have no document",
     "field_answers a WHERE NOT EXISTS (SELECT 1 FROM documents WHERE id = a.document)"},
    {"fields are filled though they are not declared",
     "fields f WHERE f.filled = 1 AND NOT EXISTS (SELECT 1 FROM declared_fields c WHERE c.key = f.key)"},
    {"speakers of passages are missing",
     "passage_speakers ps WHERE NOT EXISTS (SELECT 1 FROM speakers WHERE id = ps.speaker)"},
});

void check_catalog(Store& store, Problems& problems) {
    for (const std::string& damage : store.db().engine().damage(store.db())) {
        problems.push_back(fmt::format("The catalog is damaged: {}.", damage));
    }
    for (const Invariant& invariant : invariants) {
        if (const auto count = store.db().integer(fmt::format("SELECT count(*) FROM {}", invariant.rows))) {
            problems.push_back(fmt::format("Some {} ({}).", invariant.breach, count));
        }
    }
}

void check_objects(Store& store, Problems& problems) {
    for (const sql::Row row : store.db().scan("SELECT id, hash FROM objects")) {
        throw_if_stopped();
        const auto bytes = attempt([&] { return load_object(store, row.id<ObjectId>(0)); });
        if (!bytes || sha256(*bytes) != row.digest(1)) {
            problems.push_back(fmt::format("Object {} is missing or has other bytes.", row.digest(1).hex()));
        }
    }
    for (const sql::Row row : store.db().scan(
             "SELECT v.hash, v.pieces, v.size, d.source FROM versions v JOIN documents d ON d.id = v.document"
             " UNION ALL SELECT hash, pieces, NULL, source FROM pictures"
             " UNION ALL SELECT hash, pieces, NULL, source FROM materials WHERE pieces IS NOT NULL")) {
        const auto original = attempt([&] { return load_original(store, row.digest(0), row.view(1)); });
        if (!original || (!row.is_null(2) && original->size != row.size(2))) {
            problems.push_back(fmt::format("A stored copy of {} lacks its bytes.", row.view(3)));
        }
    }
}

/// Whether the part's passages are those of its layout, each with exactly its slice of the Markdown.
bool has_exact_passages(Store& store, const sql::Row& part) {
    Representation stored;
    append_part(stored, part.view(3), load_object(store, part.id<ObjectId>(1)), part.view(2));
    auto rows = store.db().query(
        "SELECT p.start, c.text FROM passages p JOIN chunks c ON c.id = p.chunk"
        " WHERE p.part = ? ORDER BY p.start",
        {part.integer(0)});
    for (const PassageSpan& passage : stored.passages) {
        const auto row = rows.next();
        if (!row || row->size(0) != passage.span.start ||
            row->view(1) != passage.span.of(stored.whole.markdown)) {
            return false;
        }
    }
    return !rows.next();
}

void check_passages(Store& store, Problems& problems) {
    for (const sql::Row part :
         store.db().scan("SELECT t.id, t.markdown, t.layout, d.public_id, d.source FROM parts t"
                         " JOIN documents d ON d.id = t.document WHERE t.live = 1")) {
        throw_if_stopped();
        if (!attempt([&] { return has_exact_passages(store, part); }).value_or(false)) {
            problems.push_back(fmt::format("The passages of {} do not match its text.", part.view(4)));
        }
    }
}

void check_indexes(Store& store, Problems& problems) {
    for (const std::string& problem : {check_keyword_index(store), check_vector_index(store)}) {
        if (!problem.empty()) {
            problems.push_back(problem + " `recount rebuild` mends that.");
        }
    }
}

}  // namespace

std::vector<std::string> check_store(Store& store) {
    Problems problems;
    for (const auto step : {check_catalog, check_objects, check_passages, check_indexes}) {
        const auto checked = attempt([&] {
            const auto snapshot = store.snapshot();
            step(store, problems);
        });
        throw_if_stopped();
        if (!checked) {
            problems.push_back(checked.error().problem);
        }
    }
    if (problems.size() > max_problems) {
        problems[max_problems] = fmt::format("And {} more.", problems.size() - max_problems);
        problems.resize(max_problems + 1);
    }
    return problems;
}

}  // namespace recount
