#include "store/vector_index.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "store/engine.hpp"
#include "store/indexes.hpp"

namespace recount {
namespace {

const VectorIndex& index_of(Store& store) {
    return store.db().engine().vectors();
}

void require_dimensions(Store& store, GenerationId generation, std::span<const std::vector<float>> vectors) {
    const std::size_t dimensions = vectors.front().size();
    if (dimensions > 0 &&
        store.db().change("UPDATE generations SET dimensions = ? WHERE id = ? AND dimensions = 0",
                          {dimensions, generation}) > 0) {
        index_of(store).create(store.db(), generation, dimensions, [] {});
    }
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
    for (const GenerationId other :
         store.db().ids<GenerationId>("SELECT id FROM generations WHERE id != ?1 AND corpus = (SELECT corpus "
                                      "FROM generations WHERE id = ?1)",
                                      {generation})) {
        index_of(store).drop(store.db(), other);
        store.db().run("DELETE FROM generations WHERE id = ?", {other});
    }
    transaction.commit();
}

bool has_vectors(Store& store, GenerationId generation, std::int64_t count) {
    return index_of(store).count(store.db(), generation, count) >= count;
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
    index_of(store).begin_adding(store.db());
    // Another process may have dropped the generation while these were made.
    if (vectors.empty() || store.db().integer("SELECT 1 FROM generations WHERE id = ?", {generation}) == 0) {
        return;
    }
    require_dimensions(store, generation, vectors);
    index_of(store).add(store.db(), generation, chunks, vectors);
}

void remove_vectors(Store& store, std::span<const ChunkId> chunks) {
    if (!chunks.empty()) {
        index_of(store).remove(store.db(), chunks);
    }
}

std::string check_vector_index(Store& store) {
    const auto snapshot = store.snapshot();
    sql::Database& db = store.db();
    std::int64_t faults = db.integer(
        "SELECT count(*) FROM vectors v LEFT JOIN chunks c ON c.id = v.chunk"
        " LEFT JOIN generations g ON g.id = v.generation"
        " WHERE c.id IS NULL OR g.id IS NULL OR length(v.bytes) != g.dimensions");
    faults = std::max(faults, index_of(store).count_faults(db));
    return faults == 0 ? "" : fmt::format("{} vectors do not agree with their chunks or codes.", faults);
}

}  // namespace recount
