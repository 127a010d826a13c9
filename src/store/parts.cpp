#include "store/parts.hpp"

#include "base/text.hpp"
#include "store/layout.hpp"
#include "store/skill_evidence.hpp"
#include "store/speakers.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

constexpr std::int64_t abandoned_after_ms = std::int64_t{24} * 60 * 60 * 1000;
constexpr std::size_t chunk_hash_bytes = 16;

ChunkId put_chunk(Store& store, const PackedChunk& packed, ChunkCounts& counts) {
    const Chunk& chunk = packed.chunk;
    const sql::Blob hash{chunk.hash.bytes().substr(0, chunk_hash_bytes)};
    const auto added = store.db().insert<ChunkId>(
        "INSERT INTO chunks (hash, backstage, context, text) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        {hash, chunk.backstage, chunk.context, packed.text});
    if (!added) {
        ++counts.reused;
        return ChunkId{store.db().integer("SELECT id FROM chunks WHERE hash = ?", {hash})};
    }
    ++counts.added;
    add_keywords(store, added, packed.terms);
    return added;
}

void add_passage(Store& store, PartId part, const Chunk& chunk, ChunkId id) {
    const Location& at = chunk.location;
    store.db().run("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?)",
                   {part, chunk.span.start, id, join(chunk.section, "\n"), name_of(chunk.section_role),
                    at.page, at.slide, at.sheet, at.seconds, sql::instant_of(chunk.time),
                    sql::offset_of(chunk.time), encode_details(at)});
    int ordinal = 0;
    for (const Speaker& speaker : chunk.speakers) {
        store.db().run("INSERT INTO passage_speakers VALUES (?, ?, ?, ?)",
                       {part, chunk.span.start, ordinal++, put_speaker(store, speaker)});
    }
}

void sweep_abandoned_parts(Store& store) {
    for (const PartId part : store.db().ids<PartId>("SELECT part FROM staged_parts WHERE staged < ?",
                                                    {Time::now().unix_ms - abandoned_after_ms})) {
        retire_part(store, part);
        store.db().run("DELETE FROM parts WHERE id = ? AND representation IS NULL", {part});
    }
}

/// False once there are no more.
bool sweep_some_chunks(Store& store) {
    auto transaction = store.transaction();
    sweep_abandoned_parts(store);
    const auto loose = store.db().ids<ChunkId>("SELECT chunk FROM loose_chunks ORDER BY chunk LIMIT 20000");
    std::vector<ChunkId> gone;
    for (const ChunkId chunk : loose) {
        store.db().run("DELETE FROM loose_chunks WHERE chunk = ?", {chunk});
        if (store.db().integer("SELECT 1 FROM passages WHERE chunk = ? LIMIT 1", {chunk}) == 0) {
            gone.push_back(chunk);
        }
    }
    remove_vectors(store, gone);
    for (const ChunkId chunk : gone) {
        remove_keywords(store, chunk);
        store.db().run("DELETE FROM chunks WHERE id = ?", {chunk});
    }
    transaction.commit();
    return !loose.empty();
}

}  // namespace

std::size_t PackedPart::weight() const {
    return markdown.frame.size() + (markdown.size * 2) + layout.size() +
           (chunks.size() * 2 * sizeof(PackedChunk));
}

PackedPart pack_part(const ObjectFolder& objects, ChunkedPart part, const Original& original) {
    const std::string& markdown = part.part.markdown;
    const Digest markdown_hash = sha256(markdown);
    const bool is_original = markdown_hash == original.hash && original.pieces.size() == 1;
    PackedPart packed{
        .markdown = is_original ? original.pieces.front() : objects.pack(markdown, markdown_hash),
        .layout = encode_layout(part),
    };
    Hasher hasher;
    hasher.add(markdown_hash.bytes());
    hasher.add(packed.layout);
    packed.hash = hasher.finish();
    packed.chunks.reserve(part.chunks.size());
    for (Chunk& chunk : part.chunks) {
        const std::string_view text = chunk.span.of(markdown);
        IndexTerms terms = index_terms(chunk.context, text);
        packed.chunks.push_back(
            {.chunk = std::move(chunk), .text = std::string(text), .terms = std::move(terms)});
    }
    return packed;
}

PartId find_part(Store& store, DocumentId document, const Digest& hash) {
    // An annotated part has the hash of the one that it replaced, and stands for it while it is live.
    return PartId{store.db().integer(
        "SELECT id FROM parts WHERE document = ? AND hash = ? ORDER BY live DESC, id LIMIT 1",
        {document, hash})};
}

bool has_passages(Store& store, PartId part) {
    return store.db().integer("SELECT 1 FROM passages WHERE part = ? LIMIT 1", {part}) != 0;
}

PartId add_part(Store& store, DocumentId document, const PackedPart& part, Placement placement) {
    return store.db().insert<PartId>(
        "INSERT INTO parts (document, hash, markdown, size, layout, live, representation, start)"
        " VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), ?)",
        {document, part.hash, put_object(store, part.markdown), part.markdown.size, sql::Blob{part.layout},
         static_cast<bool>(placement.representation), placement.representation, placement.start});
}

void add_passages(Store& store, PartId id, const PackedPart& part, ChunkCounts& counts) {
    for (const PackedChunk& packed : part.chunks) {
        add_passage(store, id, packed.chunk, put_chunk(store, packed, counts));
    }
}

void retire_part(Store& store, PartId part) {
    sql::Database& db = store.db();
    db.run("INSERT INTO loose_chunks SELECT chunk FROM passages WHERE part = ? ON CONFLICT DO NOTHING",
           {part});
    remove_skill_records(store, part);
    db.run("DELETE FROM passages WHERE part = ?", {part});
    db.run("DELETE FROM passage_speakers WHERE part = ?", {part});
    db.run("DELETE FROM staged_parts WHERE part = ?", {part});
    db.run("UPDATE parts SET live = 0 WHERE id = ?", {part});
}

void sweep(Store& store) {
    while (sweep_some_chunks(store)) {
    }
}

}  // namespace recount
