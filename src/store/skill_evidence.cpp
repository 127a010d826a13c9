#include "store/skill_evidence.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::string_view basis_property = "skills basis";
/// A passage that names more skills than this is a list, and says nothing of what goes together.
constexpr std::size_t most_tied = 12;

struct Row {
    CandidateId candidate;
    std::int64_t start = 0;
    std::int64_t stop = 0;
    EvidenceType type = EvidenceType::mentioned;
    double confidence = 0;
    std::optional<Time> time;
    bool is_by_model = false;

    [[nodiscard]] auto place() const { return std::pair(candidate, start); }
    bool operator==(const Row&) const = default;
};

EvidenceType type_named(std::string_view name) {
    return from_name<EvidenceType>(name).value_or(EvidenceType::mentioned);
}

constexpr std::string_view part_columns =
    "t.id, t.size, d.time, d.source, d.file_type, d.family, d.subproduct";

UnscannedPart read_part(const sql::Row& row) {
    return {.id = row.id<PartId>(1),
            .redo = row.integer(0) != 0,
            .size = row.size(2),
            .time_ms = row.integer(3),
            .source = row.text(4),
            .file_type = row.text(5),
            .family = row.text(6),
            .subproduct = row.text(7)};
}

CandidateId put_candidate(Store& store, const std::string& name) {
    const std::string key = fold_case(name);
    const CandidateId known{store.db().integer("SELECT id FROM candidates WHERE key = ?", {key})};
    return known ? known
                 : store.db().insert<CandidateId>(
                       "INSERT INTO candidates (key, name, revision, scored, skill) VALUES (?, ?, 0, 0, '')",
                       {key, name});
}

std::vector<Row> stored_rows(Store& store, PassageKey passage) {
    std::vector<Row> rows;
    for (const sql::Row row : store.db().query("SELECT candidate, start, stop, type, confidence, time, "
                                               "time_offset, by_model FROM skill_evidence"
                                               " WHERE part = ? AND passage = ?",
                                               {passage.part, passage.start})) {
        rows.push_back({.candidate = row.id<CandidateId>(0),
                        .start = row.integer(1),
                        .stop = row.integer(2),
                        .type = type_named(row.view(3)),
                        .confidence = row.real(4),
                        .time = row.time(5),
                        .is_by_model = row.integer(7) != 0});
    }
    std::ranges::sort(rows, {}, &Row::place);
    return rows;
}

std::vector<Row> rows_of(Store& store, PassageKey passage, std::span<const SkillRecord> records,
                         bool is_by_model) {
    std::vector<Row> rows;
    for (const SkillRecord& record : records) {
        for (const std::string& name : record.candidates) {
            rows.push_back({.candidate = put_candidate(store, one_line(name)),
                            .start = passage.start + static_cast<std::int64_t>(record.span.start),
                            .stop = passage.start + static_cast<std::int64_t>(record.span.end),
                            .type = record.type,
                            .confidence = record.confidence,
                            .time = record.time,
                            .is_by_model = is_by_model});
        }
    }
    // Of two records for one skill in one place, the type that comes first is the stronger.
    std::ranges::sort(rows, {},
                      [](const Row& row) { return std::tuple(row.place(), row.type, -row.confidence); });
    rows.erase(std::ranges::unique(rows, {}, &Row::place).begin(), rows.end());
    return rows;
}

/// Makes the candidates of one passage's rows due, and adds `change` to the ties among them.
void note_change(Store& store, std::span<const Row> rows, int change) {
    std::set<CandidateId> candidates;
    for (const Row& row : rows) {
        candidates.insert(row.candidate);
    }
    for (const CandidateId one : candidates) {
        store.db().run("UPDATE candidates SET revision = revision + 1 WHERE id = ?", {one});
        for (const CandidateId other : candidates) {
            if (one != other && candidates.size() <= most_tied) {
                store.db().run(
                    "INSERT INTO skill_ties VALUES (?1, ?2, ?3)"
                    " ON CONFLICT (one, other) DO UPDATE SET passages = skill_ties.passages + ?3",
                    {one, other, change});
            }
        }
    }
}

}  // namespace

std::vector<UnscannedPart> list_unscanned_parts(Store& store, std::string_view document) {
    constexpr std::string_view of_all =
        "unscanned_parts u CROSS JOIN parts t ON t.id = u.part CROSS JOIN documents d ON d.id = t.document"
        " WHERE ? = ''";
    constexpr std::string_view of_one =
        "documents d CROSS JOIN parts t ON t.document = d.id CROSS JOIN unscanned_parts u ON u.part = t.id"
        " WHERE d.public_id = ?";
    std::vector<UnscannedPart> parts;
    for (const sql::Row row :
         store.db().query(fmt::format("SELECT u.redo, {} FROM {} ORDER BY d.time DESC NULLS LAST, u.part",
                                      part_columns, document.empty() ? of_all : of_one),
                          {document})) {
        parts.push_back(read_part(row));
    }
    return parts;
}

UnscannedPart describe_part(Store& store, PartId part, bool redo) {
    return store.db()
        .query(fmt::format("SELECT ?, {} FROM parts t JOIN documents d ON d.id = t.document WHERE t.id = ?",
                           part_columns),
               {redo, part})
        .next()
        .transform(read_part)
        .value_or(UnscannedPart{});
}

bool has_claims_job(Store& store, PartId part) {
    return store.db().integer(
               "SELECT 1 FROM jobs WHERE stage = 'claims' AND subject IN (?1 || '', ?1 || ' redo')",
               {part}) != 0;
}

void queue_scan(Store& store, PartId part, bool redo) {
    store.db().run(
        "INSERT INTO unscanned_parts VALUES (?1, ?2) ON CONFLICT (part) DO UPDATE SET redo = "
        "max(unscanned_parts.redo, ?2)",
        {part, redo});
}

std::int64_t count_unscanned_parts(Store& store) {
    return store.db().integer("SELECT count(*) FROM unscanned_parts");
}

void renew_skills_basis(Store& store, std::string_view basis) {
    if (store.property(basis_property) == basis) {
        return;
    }
    auto transaction = store.transaction();
    store.db().run(
        "INSERT INTO unscanned_parts SELECT id, 0 FROM parts WHERE live = 1 ON CONFLICT DO NOTHING");
    store.set_property(basis_property, basis);
    transaction.commit();
}

bool take_unscanned_part(Store& store, const UnscannedPart& part) {
    return store.db().change("DELETE FROM unscanned_parts WHERE part = ? AND redo = ?",
                             {part.id, part.redo}) > 0;
}

std::int64_t replace_skill_records(Store& store, PassageKey passage, std::span<const SkillRecord> records,
                                   bool is_by_model) {
    const std::vector<Row> before = stored_rows(store, passage);
    const std::vector<Row> after = rows_of(store, passage, records, is_by_model);
    if (before == after) {
        return 0;
    }
    store.db().run("DELETE FROM skill_evidence WHERE part = ? AND passage = ?",
                   {passage.part, passage.start});
    note_change(store, before, -1);
    for (const Row& row : after) {
        store.db().run(
            "INSERT INTO skill_evidence SELECT ?, markdown, ?, id, ?, ?, document, ?, ?, ?, ?, ? FROM parts "
            "WHERE id = ?",
            {row.candidate, row.start, row.stop, passage.start, name_of(row.type), row.confidence,
             sql::instant_of(row.time), sql::offset_of(row.time), row.is_by_model, passage.part});
    }
    note_change(store, after, 1);
    return std::ssize(after);
}

void remove_skill_records(Store& store, PartId part) {
    store.db().run("DELETE FROM unscanned_parts WHERE part = ?", {part});
    std::vector<PassageKey> passages;
    for (const sql::Row row :
         store.db().query("SELECT DISTINCT passage FROM skill_evidence WHERE part = ?", {part})) {
        passages.push_back({.part = part, .start = row.integer(0)});
    }
    for (const PassageKey passage : passages) {
        replace_skill_records(store, passage, {}, false);
    }
}

std::vector<SkillCandidate> list_candidates(Store& store) {
    std::vector<SkillCandidate> candidates;
    for (const sql::Row row : store.db().query("SELECT id, name, revision, revision != scored, skill, "
                                               "canonical, domain FROM candidates ORDER BY key")) {
        candidates.push_back({.id = row.id<CandidateId>(0),
                              .name = row.text(1),
                              .revision = row.integer(2),
                              .is_due = row.integer(3) != 0,
                              .skill = row.text(4),
                              .canonical = row.text(5),
                              .domain = row.text(6)});
    }
    return candidates;
}

std::int64_t count_due_candidates(Store& store) {
    return store.db().integer("SELECT count(*) FROM candidates WHERE revision != scored");
}

void distrust_skills(Store& store) {
    store.db().run("UPDATE candidates SET revision = revision + 1");
}

bool has_model_records(Store& store, CandidateId candidate) {
    return store.db().integer("SELECT 1 FROM skill_evidence WHERE candidate = ? AND by_model = 1 LIMIT 1",
                              {candidate}) != 0;
}

void append_sightings(Store& store, CandidateId candidate, std::vector<Sighting>& sightings) {
    for (const sql::Row row :
         store.db().query("SELECT text, start, document, type, confidence, time, time_offset, by_model"
                          " FROM skill_evidence WHERE candidate = ? ORDER BY text, start, part",
                          {candidate})) {
        sightings.push_back({.text = row.id<ObjectId>(0),
                             .start = row.integer(1),
                             .document = row.id<DocumentId>(2),
                             .type = type_named(row.view(3)),
                             .confidence = row.real(4),
                             .time = row.time(5),
                             .is_by_model = row.integer(7) != 0});
    }
}

std::vector<std::pair<CandidateId, std::int64_t>> ties_of(Store& store, CandidateId candidate) {
    std::vector<std::pair<CandidateId, std::int64_t>> ties;
    for (const sql::Row row : store.db().query(
             "SELECT other, passages FROM skill_ties WHERE one = ? AND passages > 0 ORDER BY other",
             {candidate})) {
        ties.emplace_back(row.id<CandidateId>(0), row.integer(1));
    }
    return ties;
}

}  // namespace recount
