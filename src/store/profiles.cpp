#include "store/profiles.hpp"

#include <fmt/format.h>

#include "store/vector_index.hpp"
#include "store/vector_search.hpp"

namespace recount {
namespace {

constexpr std::size_t chunk_hash_bytes = 16;

std::string facts_query(std::string_view end, std::size_t limit) {
    return fmt::format(
        R"(SELECT f.subject, (SELECT name FROM entities WHERE id = f.subject),
                  f.object, (SELECT name FROM entities WHERE id = f.object),
                  f.predicate, f.phrase, f.valid_from, f.valid_to, f.until, f.mutual
           FROM facts f WHERE f.{} = ? AND f.believed = 1 ORDER BY f.until DESC, f.support DESC, f.id DESC
           LIMIT {})",
        end, limit);
}

ChunkId add_chunk(Store& store, const Profile& profile) {
    // Namesakes can have the same summary.
    const Digest digest = hash_fields({"profile", std::to_string(profile.entity.value), profile.summary});
    return store.db().insert<ChunkId>(
        "INSERT INTO chunks (hash, corpus, backstage, context, text) VALUES (?, ?, 0, '', ?)",
        {sql::Blob{digest.bytes().substr(0, chunk_hash_bytes)}, std::to_underlying(Corpus::profiles),
         profile.summary});
}

}  // namespace

std::vector<EntityId> stale_entities(Store& store, std::size_t limit) {
    return store.db().ids<EntityId>("SELECT id FROM entities WHERE stale = 1 ORDER BY id LIMIT ?", {limit});
}

void make_all_profiles_stale(Store& store) {
    store.db().run("UPDATE entities SET stale = 1 WHERE stale = 0");
}

std::vector<Fact> profile_facts(Store& store, EntityId entity) {
    static const std::array queries{facts_query("subject", 8), facts_query("object", 4)};
    std::vector<Fact> facts;
    for (const std::string& query : queries) {
        for (const sql::Row row : store.db().query(query, {entity})) {
            const bool is_mirror =
                &query == &queries.back() && (row.integer(9) != 0 || row.id<EntityId>(0) == entity);
            if (!is_mirror) {
                facts.push_back(
                    {.subject = {.key = row.id<EntityId>(0), .name = row.text(1)},
                     .predicate = row.text(4),
                     .object = {.key = row.id<EntityId>(2), .name = row.text(3)},
                     .phrase = row.text(5),
                     .belief = {.valid_from = row.text(6), .valid_to = row.text(7), .until = row.text(8)}});
            }
        }
    }
    return facts;
}

void save_profiles(Store& store, std::span<const Profile> profiles) {
    sql::Database& db = store.db();
    std::vector<ChunkId> outdated;
    for (const Profile& profile : profiles) {
        ChunkId chunk{db.integer("SELECT profile FROM entities WHERE id = ?", {profile.entity})};
        if (chunk && (!profile.is_embedded ||
                      db.text("SELECT text FROM chunks WHERE id = ?", {chunk}) != profile.summary)) {
            db.run("DELETE FROM chunks WHERE id = ?", {chunk});
            outdated.push_back(std::exchange(chunk, {}));
        }
        if (!chunk && profile.is_embedded) {
            chunk = add_chunk(store, profile);
        }
        db.run("UPDATE entities SET stale = 0, summary = ?, profile = nullif(?, 0) WHERE id = ?",
               {profile.summary, chunk, profile.entity});
    }
    remove_vectors(store, outdated);
}

std::vector<EntityId> entities_near(Store& store, std::string_view embedder, std::span<const float> vector,
                                    std::size_t limit) {
    const auto snapshot = store.snapshot();
    const GenerationId generation = find_generation(store, embedder, Corpus::profiles);
    if (!has_vectors(store, generation)) {
        return {};
    }
    std::vector<EntityId> entities;
    for (const ScoredChunk& scored :
         VectorSearch(store, generation, vector).nominate(limit, [](ChunkId) { return true; })) {
        entities.append_range(
            store.db().ids<EntityId>("SELECT id FROM entities WHERE profile = ?", {scored.chunk}));
    }
    entities.resize(std::min(entities.size(), limit));
    return entities;
}

}  // namespace recount
