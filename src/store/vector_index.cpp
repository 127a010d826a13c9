#include "store/vector_index.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"
#include "store/code_block.hpp"
#include "store/vector_scan.hpp"

namespace recount {
namespace {

constexpr std::size_t block_capacity = 1024;

using BlockId = Id<struct BlockTag>;

/// A row of `code_blocks` while it is being changed.
struct Block {
    BlockId id;
    std::string chunks;
    std::string codes;

    [[nodiscard]] std::size_t size() const { return count_packed_chunks(chunks); }
};

Block load_block(Store& store, BlockId id) {
    for (const sql::Row row : store.db().query("SELECT chunks, codes FROM code_blocks WHERE id = ?", {id})) {
        return {.id = id, .chunks = row.text(0), .codes = row.text(1)};
    }
    return {.id = id};
}

void save_block(Store& store, const Block& block) {
    if (block.size() == 0) {
        store.db().run("DELETE FROM code_blocks WHERE id = ?", {block.id});
        return;
    }
    store.db().run("UPDATE code_blocks SET size = ?, chunks = ?, codes = ? WHERE id = ?",
                   {block.size(), sql::Blob{block.chunks}, sql::Blob{block.codes}, block.id});
}

Block block_with_room(Store& store, GenerationId generation) {
    const BlockId found{store.db().integer(
        "SELECT id FROM code_blocks WHERE generation = ? AND size < ? ORDER BY size DESC LIMIT 1",
        {generation, block_capacity})};
    if (found) {
        return load_block(store, found);
    }
    return {.id = store.db().insert<BlockId>("INSERT INTO code_blocks VALUES (NULL, ?, 0, x'', x'')",
                                             {generation})};
}

Block without(const Block& block, const std::set<ChunkId>& removed) {
    Block kept{.id = block.id};
    for (std::size_t at = 0; at < block.size(); ++at) {
        if (const ChunkId chunk = packed_chunk(block.chunks, at); !removed.contains(chunk)) {
            const std::size_t code_size = block.codes.size() / block.size();
            pack_chunk(kept.chunks, chunk);
            kept.codes.append(block.codes, at * code_size, code_size);
        }
    }
    return kept;
}

void require_dimensions(Store& store, GenerationId generation, std::span<const std::vector<float>> vectors) {
    store.db().run("UPDATE generations SET dimensions = ? WHERE id = ? AND dimensions = 0",
                   {vectors.front().size(), generation});
    for (const std::vector<float>& vector : vectors) {
        require_vector_size(store, generation, vector.size());
    }
}

}  // namespace

GenerationId find_generation(Store& store, std::string_view name, Corpus corpus) {
    return GenerationId{store.db().integer("SELECT id FROM generations WHERE name = ? AND corpus = ?",
                                           {name, std::to_underlying(corpus)})};
}

GenerationId ensure_generation(Store& store, std::string_view name, Corpus corpus) {
    if (const GenerationId known = find_generation(store, name, corpus)) {
        return known;
    }
    store.db().run(
        "INSERT INTO generations (name, corpus, dimensions, planned_through) VALUES (?, ?, 0, 0)"
        " ON CONFLICT DO NOTHING",
        {name, std::to_underlying(corpus)});
    return find_generation(store, name, corpus);
}

void keep_only_generation(Store& store, GenerationId generation) {
    auto transaction = store.transaction();
    if (store.db().run("DELETE FROM generations WHERE id != ?1 AND corpus = (SELECT corpus FROM generations "
                       "WHERE id = ?1)",
                       {generation}) > 0) {
        store.db().run("DELETE FROM vectors WHERE generation NOT IN (SELECT id FROM generations)");
        store.db().run("DELETE FROM code_blocks WHERE generation NOT IN (SELECT id FROM generations)");
    }
    transaction.commit();
}

std::int64_t count_vectors(Store& store, GenerationId generation) {
    return store.db().integer("SELECT sum(size) FROM code_blocks WHERE generation = ?", {generation});
}

void require_vector_size(Store& store, GenerationId generation, std::size_t size) {
    const std::int64_t stored =
        store.db().integer("SELECT dimensions FROM generations WHERE id = ?", {generation});
    if (size == 0 || std::cmp_not_equal(size, stored)) {
        fail(ErrorCode::unavailable,
             fmt::format("The embedder gave a vector of {} dimensions, but its earlier ones have {}.", size,
                         stored),
             "If the model has changed, give its new name in embedding.model.");
    }
}

void add_vectors(Store& store, GenerationId generation, std::span<const ChunkId> chunks,
                 std::span<const std::vector<float>> vectors) {
    // Another process may have dropped the generation while these were made.
    if (vectors.empty() || store.db().integer("SELECT 1 FROM generations WHERE id = ?", {generation}) == 0) {
        return;
    }
    require_dimensions(store, generation, vectors);
    Block block = block_with_room(store, generation);
    for (std::size_t at = 0; at < chunks.size(); ++at) {
        if (block.size() == block_capacity) {
            save_block(store, block);
            block = block_with_room(store, generation);
        }
        const std::string bytes = quantise(vectors[at]);
        if (store.db().run("INSERT INTO vectors (chunk, generation, block, bytes)"
                           " SELECT id, ?, ?, ? FROM chunks WHERE id = ? ON CONFLICT DO NOTHING",
                           {generation, block.id, sql::Blob{bytes}, chunks[at]}) > 0) {
            pack_chunk(block.chunks, chunks[at]);
            block.codes += binary_code(vectors[at]);
        }
    }
    save_block(store, block);
}

void remove_vectors(Store& store, std::span<const ChunkId> chunks) {
    std::map<BlockId, std::set<ChunkId>> by_block;
    for (const ChunkId chunk : chunks) {
        for (const sql::Row row : store.db().query("SELECT block FROM vectors WHERE chunk = ?", {chunk})) {
            by_block[row.id<BlockId>(0)].insert(chunk);
        }
        store.db().run("DELETE FROM vectors WHERE chunk = ?", {chunk});
    }
    for (const auto& [id, removed] : by_block) {
        save_block(store, without(load_block(store, id), removed));
    }
}

std::string check_vector_index(Store& store) {
    const auto snapshot = store.snapshot();
    sql::Database& db = store.db();
    std::int64_t faults = db.integer(
        "SELECT count(*) FROM vectors v LEFT JOIN chunks c ON c.id = v.chunk"
        " LEFT JOIN generations g ON g.id = v.generation"
        " WHERE c.id IS NULL OR g.id IS NULL OR length(v.bytes) != g.dimensions");
    std::int64_t with_code = 0;
    for (const sql::Row row :
         db.query("SELECT b.id, b.generation, b.chunks, length(b.chunks) = b.size * 8"
                  "  AND length(b.codes) = b.size * ((g.dimensions + 7) / 8)"
                  " FROM code_blocks b LEFT JOIN generations g ON g.id = b.generation")) {
        for (std::size_t at = 0; at < count_packed_chunks(row.view(2)); ++at) {
            const bool is_sound =
                row.integer(3) != 0 &&
                db.integer("SELECT block FROM vectors WHERE chunk = ? AND generation = ?",
                           {packed_chunk(row.view(2), at), row.integer(1)}) == row.integer(0);
            ++(is_sound ? with_code : faults);
        }
    }
    faults = std::max(faults, std::abs(db.integer("SELECT count(*) FROM vectors") - with_code));
    return faults == 0 ? "" : fmt::format("{} vectors do not agree with their chunks or codes.", faults);
}

}  // namespace recount
