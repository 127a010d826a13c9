#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/json_output.hpp"
#include "store/indexes.hpp"
#include "store/postgres/engine.hpp"
#include "store/postgres/pool.hpp"

namespace recount::postgres {
namespace {

/// pgvector indexes no longer ones. They are scanned.
constexpr std::size_t most_indexed_dimensions = 4000;

/// pgvector's index needs a column of one size, so each generation has a table.
std::string table_of(GenerationId generation) {
    return fmt::format("nearest_{}", generation.value);
}

std::vector<GenerationId> generations_with_tables(sql::Database& db) {
    return db.ids<GenerationId>("SELECT id FROM generations WHERE dimensions > 0");
}

std::string keys_of(std::span<const ChunkId> chunks) {
    return Json::array_of(chunks, [](ChunkId chunk) { return chunk.value; }).text();
}

void lock_vectors(sql::Database& db, std::string_view mode) {
    db.run(fmt::format("SELECT pg_advisory_xact_lock{}({}, {})", mode, Locks::ours, Locks::vectors));
}

class GraphWalk final : public VectorNeighbours {
public:
    GraphWalk(sql::Database& db, GenerationId generation, std::span<const float> vector)
        : db_(db), table_(table_of(generation)), vector_(vector.begin(), vector.end()) {}

    [[nodiscard]] std::vector<ScoredChunk> farthest() const override {
        std::vector<float> opposite = vector_;
        std::ranges::transform(opposite, opposite.begin(), std::negate());
        std::vector<ScoredChunk> found = walk(opposite, 1);
        for (ScoredChunk& far : found) {
            far.score = -far.score;
        }
        return found;
    }

    [[nodiscard]] std::vector<ScoredChunk> nearest(
        std::size_t count, const std::function<bool(ChunkId)>& admits) const override {
        constexpr std::size_t widening = 10;
        for (const std::size_t limit : {2 * count, 2 * count * widening}) {
            std::vector<ScoredChunk> found = walk(vector_, limit);
            const bool is_all = found.size() < limit;
            found = first_admitted(found, count, admits);
            if (found.size() >= count) {
                return found;
            }
            if (is_all) {
                break;
            }
        }
        return measure_all(count, admits);
    }

private:
    /// Best first. The subquery has the vector parsed only once.
    [[nodiscard]] std::vector<ScoredChunk> walk(std::span<const float> vector, std::size_t limit) const {
        return scores_of(db_.query(
            fmt::format("SELECT chunk, vector <=> (SELECT ?1::halfvec) FROM {} ORDER BY 2 LIMIT ?2", table_),
            {literal_of(vector), limit}));
    }

    /// For a filter so narrow that the graph leads to too few.
    [[nodiscard]] std::vector<ScoredChunk> measure_all(std::size_t count,
                                                       const std::function<bool(ChunkId)>& admits) const {
        std::vector<ChunkId> admitted;
        for (const sql::Row row : db_.scan("SELECT chunk FROM " + table_)) {
            if (admits(row.id<ChunkId>(0))) {
                admitted.push_back(row.id<ChunkId>(0));
            }
        }
        // The sum keeps the index out of it.
        return scores_of(db_.query(
            fmt::format("SELECT chunk, (vector <=> (SELECT ?1::halfvec)) + 0 FROM json_each(?2) listed"
                        " JOIN {} ON chunk = listed.value ORDER BY 2 FETCH FIRST (?3) ROWS WITH TIES",
                        table_),
            {literal_of(vector_), keys_of(admitted), count}));
    }

    /// With those that tie with the last. Each question may be a round trip.
    static std::vector<ScoredChunk> first_admitted(std::span<const ScoredChunk> found, std::size_t count,
                                                   const std::function<bool(ChunkId)>& admits) {
        std::vector<ScoredChunk> admitted;
        for (const ScoredChunk& one : found) {
            if (!admitted.empty() && admitted.size() >= count && one.score < admitted.back().score) {
                break;
            }
            if (admits(one.chunk)) {
                admitted.push_back(one);
            }
        }
        return admitted;
    }

    static std::vector<ScoredChunk> scores_of(sql::Rows rows) {
        std::vector<ScoredChunk> found;
        for (const sql::Row row : rows) {
            const double cosine = 1 - row.real(1);
            found.push_back(
                {.chunk = row.id<ChunkId>(0), .score = std::isnan(cosine) ? 0 : static_cast<float>(cosine)});
        }
        std::ranges::sort(found, std::greater(), &ScoredChunk::score);
        return found;
    }

    static std::string literal_of(std::span<const float> vector) {
        return fmt::format("[{}]", fmt::join(vector, ","));
    }

    sql::Database& db_;
    std::string table_;
    std::vector<float> vector_;
};

/// pgvector's HNSW, over the same signed bytes that `vectors` has. Half precision holds them exactly.
class Graphs final : public VectorIndex {
public:
    void create(sql::Database& db, GenerationId generation, std::size_t dimensions,
                const std::function<void()>& fill) const override {
        const std::string table = table_of(generation);
        db.script(fmt::format("CREATE TABLE {} (chunk bigint PRIMARY KEY, vector halfvec({}) NOT NULL)",
                              table, dimensions));
        fill();
        if (dimensions <= most_indexed_dimensions) {
            db.script(fmt::format("CREATE INDEX ON {} USING hnsw (vector halfvec_cosine_ops)", table));
        }
    }

    void begin_adding(sql::Database& db) const override { lock_vectors(db, "_shared"); }

    void add(sql::Database& db, GenerationId generation, std::span<const ChunkId> chunks,
             std::span<const std::vector<float>> vectors) const override {
        const std::string insert = fmt::format(
            R"(WITH added AS (INSERT INTO vectors (chunk, generation, block, bytes) SELECT id, ?, 0, ? FROM chunks
                              WHERE id = ? ON CONFLICT DO NOTHING RETURNING chunk)
               INSERT INTO {} SELECT chunk, ?::halfvec FROM added)",
            table_of(generation));
        for (std::size_t at = 0; at < chunks.size(); ++at) {
            const std::string bytes = quantise(vectors[at]);
            const auto numbers =
                bytes | std::views::transform([](char byte) { return int{static_cast<signed char>(byte)}; });
            db.run(insert,
                   {generation, sql::Blob{bytes}, chunks[at], fmt::format("[{}]", fmt::join(numbers, ","))});
        }
    }

    void remove(sql::Database& db, std::span<const ChunkId> chunks) const override {
        lock_vectors(db, "");
        const std::string keys = keys_of(chunks);
        db.run("DELETE FROM vectors WHERE chunk IN (SELECT value FROM json_each(?))", {keys});
        for (const GenerationId generation : generations_with_tables(db)) {
            db.run(fmt::format("DELETE FROM {} WHERE chunk IN (SELECT value FROM json_each(?))",
                               table_of(generation)),
                   {keys});
        }
    }

    void drop(sql::Database& db, GenerationId generation) const override {
        lock_vectors(db, "");
        db.run("DELETE FROM vectors WHERE generation = ?", {generation});
        db.script("DROP TABLE IF EXISTS " + table_of(generation));
    }

    [[nodiscard]] std::int64_t count(sql::Database& db, GenerationId generation,
                                     std::int64_t enough) const override {
        return std::ranges::contains(generations_with_tables(db), generation)
                   ? db.integer(fmt::format("SELECT count(*) FROM (SELECT FROM {} LIMIT ?) first",
                                            table_of(generation)),
                                {enough})
                   : 0;
    }

    [[nodiscard]] std::unique_ptr<VectorNeighbours> around(Store& store, GenerationId generation,
                                                           std::span<const float> vector,
                                                           const VectorProbe& /*probe*/) const override {
        return std::make_unique<GraphWalk>(store.db(), generation, vector);
    }

    [[nodiscard]] std::int64_t count_faults(sql::Database& db) const override {
        std::int64_t faults = 0;
        for (const GenerationId generation : generations_with_tables(db)) {
            faults += db.integer(
                fmt::format("SELECT count(*) FROM (SELECT chunk FROM vectors WHERE generation = ?) v"
                            " FULL JOIN {} n ON n.chunk = v.chunk WHERE n.chunk IS NULL OR v.chunk IS NULL",
                            table_of(generation)),
                {generation});
        }
        return faults;
    }
};

}  // namespace

const VectorIndex& vector_index() {
    static const Graphs one;
    return one;
}

}  // namespace recount::postgres
