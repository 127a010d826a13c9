#include "store/extractions.hpp"

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "store/currency.hpp"
#include "store/layout.hpp"
#include "store/objects.hpp"
#include "store/skill_evidence.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

constexpr std::string_view basis_property = "claims basis";
constexpr std::string_view select_extractions =
    "SELECT e.id, e.input, e.extractor, e.basis, e.model, e.depends, e.result FROM extractions e";
constexpr std::size_t claim_hash_bytes = 16;

SavedExtraction read_extraction(const sql::Row& row) {
    return {.id = row.id<ExtractionId>(0),
            .input = row.digest(1),
            .extractor = row.text(2),
            .basis = row.text(3),
            .model = row.text(4),
            .depends = row.digest(5),
            .result = row.text(6)};
}

ChunkId put_text(Store& store, const OccurrenceWrite& write) {
    const Digest digest = hash_fields({"claim", write.claim.text});
    const sql::Blob hash{digest.bytes().substr(0, claim_hash_bytes)};
    const auto added = store.db().insert<ChunkId>(
        "INSERT INTO chunks (hash, corpus, backstage, context, text) VALUES (?, 1, 0, '', ?) ON CONFLICT DO "
        "NOTHING",
        {hash, write.claim.text});
    if (!added) {
        return ChunkId{store.db().integer("SELECT id FROM chunks WHERE hash = ?", {hash})};
    }
    add_keywords(store, added, write.terms, Corpus::claims);
    return added;
}

ClaimId put_claim(Store& store, const OccurrenceWrite& write, std::int64_t& added_count) {
    const Digest digest = hash_of(write.claim);
    const sql::Blob hash{digest.bytes().substr(0, claim_hash_bytes)};
    if (const ClaimId known{store.db().integer("SELECT id FROM claims WHERE hash = ?", {hash})}) {
        return known;
    }
    ++added_count;
    const Window& window = write.claim.window;
    return store.db().insert<ClaimId>(
        "INSERT INTO claims (hash, chunk, valid_from, valid_to, precision, time_kind)"
        " VALUES (?, ?, nullif(?, ''), nullif(?, ''), ?, ?)",
        {hash, put_text(store, write), window.from, window.to, name_of(window.precision),
         name_of(window.kind)});
}

}  // namespace

Digest hash_of(const Claim& claim) {
    const Window& window = claim.window;
    return hash_fields({claim.text, window.from, window.to, name_of(window.precision), name_of(window.kind)});
}

std::vector<DuePart> list_due_parts(Store& store) {
    std::vector<DuePart> parts;
    for (const sql::Row row : store.db().query(
             "SELECT u.part, t.size, d.time, u.redo FROM unextracted_parts u CROSS JOIN parts t "
             "ON t.id = u.part"
             " CROSS JOIN documents d ON d.id = t.document ORDER BY d.time DESC NULLS LAST, u.part")) {
        parts.push_back({.id = row.id<PartId>(0),
                         .size = row.size(1),
                         .time_ms = row.integer(2),
                         .redo = row.integer(3) != 0});
    }
    return parts;
}

std::int64_t count_due_parts(Store& store) {
    return store.db().integer("SELECT count(*) FROM unextracted_parts");
}

bool take_due_part(Store& store, const DuePart& part) {
    if (store.db().change("DELETE FROM unextracted_parts WHERE part = ? AND redo = ?",
                          {part.id, part.redo}) == 0) {
        return false;
    }
    // Queuing it for skills only now keeps that write out of the time until a text is searchable.
    queue_scan(store, part.id, part.redo);
    return true;
}

void renew_claims_basis(Store& store, std::string_view basis) {
    if (store.property(basis_property) == basis) {
        return;
    }
    auto transaction = store.transaction();
    store.db().run(
        "INSERT INTO unextracted_parts SELECT id, 0 FROM parts WHERE live = 1 ON CONFLICT DO NOTHING");
    store.set_property(basis_property, basis);
    transaction.commit();
}

void remove_retired_jobs(Store& store, std::string_view stage) {
    constexpr std::string_view retired =
        "FROM jobs WHERE stage = ? AND NOT EXISTS"
        " (SELECT 1 FROM parts t WHERE t.id = leading_integer(jobs.subject) AND t.live = 1)";
    // Looking first spares a run with nothing to do the write lock.
    if (store.db().integer(fmt::format("SELECT 1 {} LIMIT 1", retired), {stage}) != 0) {
        store.db().run(fmt::format("DELETE {}", retired), {stage});
    }
}

std::int64_t count_live_bytes(Store& store, DocumentId document) {
    return store.db().integer("SELECT sum(size) FROM parts WHERE document = ? AND live = 1", {document});
}

void queue_redo(Store& store, DocumentId document) {
    store.db().run(
        "INSERT INTO unextracted_parts SELECT id, 1 FROM parts WHERE document = ? AND live = 1"
        " ON CONFLICT (part) DO UPDATE SET redo = 1",
        {document});
}

bool is_live(Store& store, PartId id) {
    return store.db().integer("SELECT live FROM parts WHERE id = ?", {id}) != 0;
}

std::optional<StoredPart> load_live_part(Store& store, PartId id) {
    const auto snapshot = store.snapshot();
    auto rows = store.db().query(
        "SELECT t.markdown, t.layout, d.role, d.time, d.time_offset, d.time_source, r.notes, d.public_id "
        "FROM parts t"
        " JOIN documents d ON d.id = t.document JOIN representations r ON r.id = t.representation"
        " WHERE t.id = ? AND t.live = 1",
        {id});
    const auto row = rows.next();
    if (!row) {
        return std::nullopt;
    }
    Representation alone;
    append_part(alone, row->view(7), load_object(store, row->id<ObjectId>(0)), row->view(1));
    Description notes;
    decode_notes(row->view(6), notes);
    StoredPart stored{.part = std::move(alone.whole),
                      .author = from_name<Role>(row->view(2)).value_or(Role::other),
                      .time = row->time(3),
                      .time_source = from_name<TimeSource>(row->view(5)).value_or(TimeSource::none),
                      .has_attachments = !notes.attachments.empty()};
    for (const sql::Row passage :
         store.db().query("SELECT c.context, p.section_role FROM passages p JOIN chunks c ON c.id = p.chunk "
                          "WHERE p.part = ? ORDER BY p.start",
                          {id})) {
        stored.passages.push_back(
            {.span = alone.passages.at(stored.passages.size()).span,
             .context = passage.text(0),
             .section_role = from_name<SectionRole>(passage.view(1)).value_or(SectionRole::body)});
    }
    return stored;
}

std::vector<SavedExtraction> find_extractions(Store& store, const Digest& input) {
    static const std::string select = fmt::format("{} WHERE input = ? ORDER BY id DESC", select_extractions);
    std::vector<SavedExtraction> found;
    for (const sql::Row row : store.db().query(select, {input})) {
        found.push_back(read_extraction(row));
    }
    return found;
}

std::optional<SavedExtraction> extraction_of(Store& store, PassageKey passage) {
    static const std::string select =
        fmt::format("{} JOIN passage_extractions p ON p.extraction = e.id WHERE p.part = ? AND p.start = ?",
                    select_extractions);
    return store.db().query(select, {passage.part, passage.start}).next().transform(read_extraction);
}

std::string find_selection(Store& store, const Digest& input, std::string_view basis) {
    return store.db().text("SELECT result FROM selections WHERE input = ? AND basis = ?", {input, basis});
}

void save_selection(Store& store, const Digest& input, std::string_view basis, std::string_view result) {
    store.db().run("INSERT INTO selections VALUES (?, ?, ?) ON CONFLICT DO NOTHING", {input, basis, result});
}

void save_extraction(Store& store, SavedExtraction& extraction) {
    if (extraction.id) {
        return;
    }
    const sql::Blob result{extraction.result};
    extraction.id = ExtractionId{store.db().integer(
        "SELECT id FROM extractions WHERE input = ? AND basis = ? AND depends = ? AND result = ?",
        {extraction.input, extraction.basis, extraction.depends, result})};
    if (!extraction.id) {
        extraction.id = store.db().insert<ExtractionId>(
            "INSERT INTO extractions (input, extractor, basis, model, depends, result) VALUES (?, ?, ?, ?, "
            "?, ?)",
            {extraction.input, extraction.extractor, extraction.basis, extraction.model, extraction.depends,
             result});
    }
}

std::int64_t apply_extraction(Store& store, PassageKey passage, ExtractionId extraction,
                              const std::vector<OccurrenceWrite>& occurrences) {
    store.db().run(
        "INSERT INTO passage_extractions VALUES (?1, ?2, ?3) ON CONFLICT (part, start) DO UPDATE SET "
        "extraction = ?3",
        {passage.part, passage.start, extraction});
    std::int64_t added = 0;
    if (make_current(store, passage, extraction)) {
        return added;
    }
    const std::int64_t now = Time::now().unix_ms;
    for (const OccurrenceWrite& one : occurrences) {
        const Json spans =
            Json::array_of(one.spans, [](Span span) { return Json::array({span.start, span.end}); });
        const auto occurrence = store.db().insert<OccurrenceId>(
            "INSERT INTO occurrences (claim, part, start, extraction, spans, speaker, speaker_name, asserted,"
            " asserted_offset, recorded, current) VALUES (?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, 1)",
            {put_claim(store, one, added), passage.part, passage.start, extraction, spans.text(),
             one.speaker ? put_speaker(store, *one.speaker) : SpeakerId{}, one.speaker_name,
             sql::instant_of(one.asserted_at), sql::offset_of(one.asserted_at), now});
        store.db().run("INSERT INTO due_occurrences VALUES (?)", {occurrence});
    }
    return added;
}

}  // namespace recount
