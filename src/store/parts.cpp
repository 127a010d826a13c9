#include "store/parts.hpp"

#include <map>
#include <ranges>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "store/layout.hpp"
#include "store/skill_evidence.hpp"
#include "store/speakers.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

constexpr std::int64_t abandoned_after_ms = std::int64_t{24} * 60 * 60 * 1000;
constexpr std::size_t chunk_hash_bytes = 16;

sql::Blob key_of(const PackedChunk& packed) {
    return {packed.chunk.hash.bytes().substr(0, chunk_hash_bytes)};
}

std::vector<ChunkId> put_chunks(Store& store, std::span<const PackedChunk> chunks, ChunkCounts& counts) {
    std::vector<sql::Value> values;
    for (const PackedChunk& packed : chunks) {
        values.insert(values.end(),
                      {key_of(packed), packed.chunk.backstage, packed.chunk.context, packed.text});
    }
    const std::vector<std::int64_t> added = store.db().insert_rows(
        "INSERT INTO chunks (hash, backstage, context, text) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        values, 4);
    std::vector<ChunkId> keys;
    for (const auto& [packed, key] : std::views::zip(chunks, added)) {
        if (key == 0) {
            ++counts.reused;
            keys.push_back({store.db().integer("SELECT id FROM chunks WHERE hash = ?", {key_of(packed)})});
        } else {
            ++counts.added;
            add_keywords(store, keys.emplace_back(key), packed.terms);
        }
    }
    return keys;
}

/// A part has few speakers, and many passages.
class KnownSpeakers {
public:
    SpeakerId key_of(Store& store, const Speaker& speaker) {
        SpeakerId& key = keys_[{speaker.name, speaker.native_id, speaker.role, speaker.relayed}];
        return key = key ? key : put_speaker(store, speaker);
    }

private:
    std::map<std::tuple<std::string_view, std::string_view, Role, bool>, SpeakerId> keys_;
};

void add_passage(Store& store, PartId part, const Chunk& chunk, ChunkId id, KnownSpeakers& speakers) {
    const Location& at = chunk.location;
    store.db().run("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?)",
                   {part, chunk.span.start, id, join(chunk.section, "\n"), name_of(chunk.section_role),
                    at.page, at.slide, at.sheet, at.seconds, sql::instant_of(chunk.time),
                    sql::offset_of(chunk.time), encode_details(at)});
    int ordinal = 0;
    for (const Speaker& speaker : chunk.speakers) {
        store.db().run("INSERT INTO passage_speakers VALUES (?, ?, ?, ?)",
                       {part, chunk.span.start, ordinal++, speakers.key_of(store, speaker)});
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
    if (!loose.empty()) {
        const auto gone = store.db().ids<ChunkId>(
            "SELECT chunk FROM loose_chunks l WHERE chunk <= ? AND NOT EXISTS (SELECT 1 FROM passages WHERE "
            "chunk = l.chunk)"
            " ORDER BY chunk",
            {loose.back()});
        const std::string keys = Json::array_of(gone, [](ChunkId chunk) { return chunk.value; }).text();
        store.db().run("DELETE FROM loose_chunks WHERE chunk <= ?", {loose.back()});
        remove_vectors(store, gone);
        remove_keywords(store, keys);
        store.db().run("DELETE FROM chunks WHERE id IN (SELECT value FROM json_each(?))", {keys});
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
    const std::vector<ChunkId> keys = put_chunks(store, part.chunks, counts);
    KnownSpeakers speakers;
    for (const auto& [packed, key] : std::views::zip(part.chunks, keys)) {
        add_passage(store, id, packed.chunk, key, speakers);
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
