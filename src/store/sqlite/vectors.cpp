#include <map>
#include <set>

#include "store/sqlite/code_block.hpp"
#include "store/sqlite/code_scan.hpp"
#include "store/sqlite/engine.hpp"

namespace recount::sqlite {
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

Block load_block(sql::Database& db, BlockId id) {
    for (const sql::Row row : db.query("SELECT chunks, codes FROM code_blocks WHERE id = ?", {id})) {
        return {.id = id, .chunks = row.text(0), .codes = row.text(1)};
    }
    return {.id = id};
}

void save_block(sql::Database& db, const Block& block) {
    if (block.size() == 0) {
        db.run("DELETE FROM code_blocks WHERE id = ?", {block.id});
        return;
    }
    db.run("UPDATE code_blocks SET size = ?, chunks = ?, codes = ? WHERE id = ?",
           {block.size(), sql::Blob{block.chunks}, sql::Blob{block.codes}, block.id});
}

Block block_with_room(sql::Database& db, GenerationId generation) {
    const BlockId found{
        db.integer("SELECT id FROM code_blocks WHERE generation = ? AND size < ? ORDER BY size DESC LIMIT 1",
                   {generation, block_capacity})};
    if (found) {
        return load_block(db, found);
    }
    return {.id = db.insert<BlockId>("INSERT INTO code_blocks VALUES (NULL, ?, 0, x'', x'')", {generation})};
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

/// A dimension that was rounded to 0 may have either bit.
bool is_code_of(std::string_view code, std::string_view quantised) {
    bool agrees = code.size() == (quantised.size() + 7) / 8;
    for (std::size_t at = 0; agrees && at < quantised.size(); ++at) {
        const bool is_set = (static_cast<unsigned char>(code[at / 8]) & (1U << (at % 8))) != 0;
        agrees = quantised[at] == 0 || is_set == (static_cast<signed char>(quantised[at]) > 0);
    }
    return agrees;
}

/// A binary code for each vector, many to a row.
class CodeBlocks final : public VectorIndex {
public:
    void create(sql::Database& /*db*/, GenerationId /*generation*/, std::size_t /*dimensions*/,
                const std::function<void()>& fill) const override {
        fill();
    }

    void begin_adding(sql::Database& /*db*/) const override {}

    void add(sql::Database& db, GenerationId generation, std::span<const ChunkId> chunks,
             std::span<const std::vector<float>> vectors) const override {
        Block block = block_with_room(db, generation);
        for (std::size_t at = 0; at < chunks.size(); ++at) {
            if (block.size() == block_capacity) {
                save_block(db, block);
                block = block_with_room(db, generation);
            }
            const std::string bytes = quantise(vectors[at]);
            if (db.change("INSERT INTO vectors (chunk, generation, block, bytes)"
                          " SELECT id, ?, ?, ? FROM chunks WHERE id = ? ON CONFLICT DO NOTHING",
                          {generation, block.id, sql::Blob{bytes}, chunks[at]}) > 0) {
                pack_chunk(block.chunks, chunks[at]);
                block.codes += binary_code(vectors[at]);
            }
        }
        save_block(db, block);
    }

    void remove(sql::Database& db, std::span<const ChunkId> chunks) const override {
        std::map<BlockId, std::set<ChunkId>> by_block;
        for (const ChunkId chunk : chunks) {
            for (const sql::Row row : db.query("SELECT block FROM vectors WHERE chunk = ?", {chunk})) {
                by_block[row.id<BlockId>(0)].insert(chunk);
            }
            db.run("DELETE FROM vectors WHERE chunk = ?", {chunk});
        }
        for (const auto& [id, removed] : by_block) {
            save_block(db, without(load_block(db, id), removed));
        }
    }

    void drop(sql::Database& db, GenerationId generation) const override {
        db.run("DELETE FROM vectors WHERE generation = ?", {generation});
        db.run(
            "DELETE FROM code_blocks WHERE generation = ? OR generation NOT IN (SELECT id FROM generations)",
            {generation});
    }

    [[nodiscard]] std::int64_t count(sql::Database& db, GenerationId generation,
                                     std::int64_t /*enough*/) const override {
        return db.integer("SELECT sum(size) FROM code_blocks WHERE generation = ?", {generation});
    }

    [[nodiscard]] std::unique_ptr<VectorNeighbours> around(Store& store, GenerationId generation,
                                                           std::span<const float> vector,
                                                           const VectorProbe& probe) const override {
        return std::make_unique<CodeScan>(store, generation, vector.size(), probe);
    }

    [[nodiscard]] std::int64_t count_faults(sql::Database& db) const override {
        std::int64_t faults = 0;
        std::int64_t with_code = 0;
        for (const sql::Row row :
             db.query("SELECT b.id, b.generation, b.chunks, b.codes, (g.dimensions + 7) / 8,"
                      " length(b.chunks) = b.size * 8 AND length(b.codes) = b.size * ((g.dimensions + 7) / 8)"
                      " FROM code_blocks b LEFT JOIN generations g ON g.id = b.generation")) {
            for (std::size_t at = 0; at < count_packed_chunks(row.view(2)); ++at) {
                const std::string vector =
                    db.text("SELECT bytes FROM vectors WHERE chunk = ? AND generation = ? AND block = ?",
                            {packed_chunk(row.view(2), at), row.integer(1), row.integer(0)});
                const bool is_sound = row.integer(5) != 0 &&
                                      is_code_of(row.view(3).substr(at * row.size(4), row.size(4)), vector);
                ++(is_sound ? with_code : faults);
            }
        }
        return std::max(faults, std::abs(db.integer("SELECT count(*) FROM vectors") - with_code));
    }
};

}  // namespace

const VectorIndex& vector_index() {
    static const CodeBlocks one;
    return one;
}

}  // namespace recount::sqlite
