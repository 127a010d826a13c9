#include "store/collections.hpp"

#include <random>

#include <fmt/format.h>

namespace recount {

std::string store_mark(Store& store) {
    constexpr std::string_view name = "mark in collections";
    if (store.property(name).empty()) {
        std::random_device random;
        store.db().run("INSERT INTO properties (name, value) VALUES (?, ?) ON CONFLICT (name) DO NOTHING",
                       {name, fmt::format("{:08x}{:08x}", random(), random())});
    }
    return store.property(name);
}

std::vector<PassageToSend> passages_to_send(Store& store, const StoredDocument& stored) {
    std::vector<PassageToSend> passages;
    for (const sql::Row row :
         store.db().query("SELECT p.part, p.start, p.chunk FROM parts t JOIN passages p ON p.part = t.id"
                          " JOIN chunks c ON c.id = p.chunk"
                          " WHERE t.document = ? AND t.representation = ? AND t.live = 1 AND c.backstage = 0"
                          " ORDER BY t.start, p.start",
                          {stored.key, stored.representation})) {
        passages.push_back(
            {.key = {.part = row.id<PartId>(0), .start = row.integer(1)}, .chunk = row.id<ChunkId>(2)});
    }
    return passages;
}

std::vector<std::string> commonest_field_keys(Store& store, std::size_t most) {
    std::vector<std::string> keys;
    for (const sql::Row row : store.db().query(
             "SELECT key FROM fields GROUP BY key ORDER BY count(DISTINCT document) DESC, key LIMIT ?",
             {most})) {
        keys.push_back(row.text(0));
    }
    return keys;
}

CurrentVersion current_version(Store& store, const StoredDocument& stored) {
    for (const sql::Row row : store.db().query("SELECT v.hash, v.recorded FROM representations r"
                                               " JOIN versions v ON v.id = r.version WHERE r.id = ?",
                                               {stored.representation})) {
        return {.hash = row.digest(0), .recorded = {.unix_ms = row.integer(1)}};
    }
    return {};
}

std::size_t dimensions_of(Store& store, GenerationId generation) {
    return static_cast<std::size_t>(
        store.db().integer("SELECT dimensions FROM generations WHERE id = ?", {generation}));
}

}  // namespace recount
