#include "store/annotated_parts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "domain/chunk_hash.hpp"
#include "store/currency.hpp"
#include "store/layout.hpp"

namespace recount {
namespace {

/// Where a part lies.
struct Seat {
    DocumentId document;
    Digest hash;
    std::size_t start = 0;
    std::int64_t size = 0;
    RepresentationId representation;
    std::vector<PartId> parts;  ///< Of that representation.
};

Seat load_seat(Store& store, PartId part) {
    Seat seat;
    for (const sql::Row row :
         store.db().query("SELECT t.document, t.hash, t.start, t.size, r.id, r.parts FROM parts t"
                          " JOIN representations r ON r.id = t.representation WHERE t.id = ?",
                          {part})) {
        seat = {.document = row.id<DocumentId>(0),
                .hash = row.digest(1),
                .start = row.size(2),
                .size = row.integer(3),
                .representation = row.id<RepresentationId>(4)};
        JsonParser parser;
        for (const JsonValue id : require(parser.parse(row.view(5))).items()) {
            seat.parts.push_back(PartId{id.integer().value_or(0)});
        }
    }
    return seat;
}

void append_stored(Store& store, PartId part, Representation& whole) {
    for (const sql::Row row : store.db().query("SELECT markdown, layout FROM parts WHERE id = ?", {part})) {
        append_part(whole, "", load_object(store, row.id<ObjectId>(0)), row.view(1));
    }
}

std::vector<Speaker> speakers_of(Store& store, PartId part, std::size_t start) {
    std::vector<Speaker> speakers;
    for (const sql::Row row : store.db().query(
             "SELECT s.name, s.native_id, s.stated_role, s.relayed FROM passage_speakers ps"
             " JOIN speakers s ON s.id = ps.speaker WHERE ps.part = ? AND ps.start = ? ORDER BY ps.ordinal",
             {part, start})) {
        speakers.push_back({.name = row.text(0),
                            .native_id = row.text(1),
                            .role = from_name<Role>(row.view(2)).value_or(Role::other),
                            .relayed = row.integer(3) != 0});
    }
    return speakers;
}

/// Whether the user has asked for today's back end on it, and not had that yet.
bool is_due_for_redo(Store& store, PartId part) {
    return store.db().integer(
               "SELECT 1 FROM unextracted_parts WHERE part = ? AND redo = 1"
               " UNION ALL SELECT 1 FROM jobs WHERE stage = 'claims' AND subject = ?",
               {part, fmt::format("{} redo", part.value)}) != 0;
}

}  // namespace

PartOrigin load_part_origin(Store& store, PartId part) {
    PartOrigin origin;
    for (const sql::Row row : store.db().query(
             "SELECT d.public_id, d.family, d.source, d.file_type, t.start, v.hash, v.pieces, r.notes"
             " FROM parts t JOIN documents d ON d.id = t.document"
             " JOIN representations r ON r.id = t.representation JOIN versions v ON v.id = r.version"
             " WHERE t.id = ?",
             {part})) {
        Description notes;
        decode_notes(row.view(7), notes);
        origin = {.document = row.text(0),
                  .family = row.text(1),
                  .source = row.text(2),
                  .file_type = row.text(3),
                  .is_first = row.integer(4) == 0,
                  .hash = row.digest(5),
                  .pieces = row.text(6),
                  .attachments = std::move(notes.attachments)};
    }
    return origin;
}

Part load_parts_before(Store& store, PartId part) {
    const std::vector<PartId> parts = load_seat(store, part).parts;
    Representation before;
    std::for_each(parts.begin(), std::ranges::find(parts, part),
                  [&](PartId earlier) { append_stored(store, earlier, before); });
    return std::move(before.whole);
}

ChunkedPart load_chunked_part(Store& store, PartId part) {
    Representation stored;
    append_stored(store, part, stored);
    ChunkedPart chunked{.part = std::move(stored.whole), .sections = std::move(stored.sections)};
    for (const sql::Row row : store.db().query(
             "SELECT c.context, c.backstage, p.section, p.section_role, p.time, p.time_offset, p.details"
             " FROM passages p JOIN chunks c ON c.id = p.chunk WHERE p.part = ? ORDER BY p.start",
             {part})) {
        const Span span = stored.passages.at(chunked.chunks.size()).span;
        Chunk chunk{.span = span,
                    .context = row.text(0),
                    .backstage = row.integer(1) != 0,
                    .section_role = from_name<SectionRole>(row.view(3)).value_or(SectionRole::body),
                    .location = location_at(chunked.part.source_map, span.start),
                    .time = row.time(4),
                    .speakers = speakers_of(store, part, span.start)};
        if (!row.view(2).empty()) {
            const std::vector<std::string_view> headings = split(row.view(2), '\n');
            chunk.section.assign(headings.begin(), headings.end());
        }
        decode_details(row.view(6), chunk.location);
        chunk.hash = hash_of(chunk, chunked.part.markdown);
        chunked.chunks.push_back(std::move(chunk));
    }
    return chunked;
}

PartId replace_part(Store& store, PartId part, PackedPart annotated, ChunkCounts& counts) {
    sql::Database& db = store.db();
    Seat seat = load_seat(store, part);
    const bool redo = is_due_for_redo(store, part);
    end_claims(store, part, CurrencyReason::reconverted);
    retire_part(store, part);

    const RepresentationId next{db.integer("SELECT max(id) FROM representations") + 1};
    const auto growth = static_cast<std::int64_t>(annotated.markdown.size) - seat.size;
    db.run(
        "UPDATE parts SET start = start + ? WHERE document = ? AND representation = ? AND live = 1 AND start "
        "> ?",
        {growth, seat.document, seat.representation, seat.start});
    db.run("UPDATE parts SET representation = ? WHERE document = ? AND representation = ? AND live = 1",
           {next, seat.document, seat.representation});
    annotated.hash = seat.hash;
    const PartId added =
        add_part(store, seat.document, annotated, {.representation = next, .start = seat.start});
    add_passages(store, added, annotated, counts);
    db.run("INSERT INTO unextracted_parts (part, redo) VALUES (?, ?)", {added, redo});

    std::ranges::replace(seat.parts, part, added);
    db.run(
        "INSERT INTO representations (id, version, converter, passed_over, parts, notes, recorded)"
        " SELECT ?, version, converter, passed_over, ?, notes, ? FROM representations WHERE id = ?",
        {next, Json::array_of(seat.parts, [](PartId one) { return one.value; }).text(), Time::now().unix_ms,
         seat.representation});
    db.run("UPDATE documents SET representation = ? WHERE id = ? AND representation = ?",
           {next, seat.document, seat.representation});
    return added;
}

}  // namespace recount
