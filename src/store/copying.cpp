#include "store/copying.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/driver.hpp"
#include "store/engine.hpp"
#include "store/files.hpp"
#include "store/indexes.hpp"
#include "store/migrations.hpp"
#include "store/objects.hpp"
#include "store/sqlite/driver.hpp"
#include "store/store_lock.hpp"

namespace recount {
namespace {

struct Table {
    std::string name;
    std::vector<std::string> columns;
    std::vector<std::string> types;
};

/// Those that both back ends have, read from an empty catalog so that no list can fall behind the schema.
std::vector<Table> shared_tables() {
    sql::Database empty(sqlite::connect(":memory:"));
    migrate(empty, migration_steps());
    std::vector<Table> tables;
    for (const sql::Row row : empty.query(
             R"(SELECT t.name, c.name, c.type FROM pragma_table_list t, pragma_table_info(t.name) c
                WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name NOT IN ('vectors', 'code_blocks')
                ORDER BY t.name, c.cid)")) {
        if (tables.empty() || tables.back().name != row.view(0)) {
            tables.push_back({.name = row.text(0)});
        }
        tables.back().columns.push_back(row.text(1));
        tables.back().types.push_back(row.text(2));
    }
    return tables;
}

sql::Value value_at(const sql::Row& row, int column, std::string_view type) {
    if (row.is_null(column)) {
        return std::nullopt;
    }
    if (type == "INTEGER") {
        return row.integer(column);
    }
    if (type == "REAL") {
        return row.real(column);
    }
    return type == "BLOB" ? sql::Value(sql::Blob{row.view(column)}) : sql::Value(row.view(column));
}

class Copier {
public:
    Copier(Store& from, Store& to, const std::function<void(std::uint64_t)>& advance)
        : from_(from), to_(to), advance_(advance) {}

    void copy_files(std::span<const std::string_view> data_files) {
        const auto source = files_of(from_.address());
        const auto target = files_of(to_.address());
        std::vector<std::string> names = source->list("manifests");
        names.insert(names.end(), data_files.begin(), data_files.end());
        for (const std::string& name : names) {
            if (const std::optional<std::string> bytes = source->read(name)) {
                target->replace(name, *bytes, Durability::synced);
            }
        }
        for (const sql::Row row : from_.db().scan("SELECT hash FROM objects WHERE data IS NULL")) {
            const std::string name = object_file_name(row.digest(0));
            const std::optional<std::string> bytes = source->read(name);
            if (!bytes) {
                fail(ErrorCode::store,
                     fmt::format("The store is damaged: {} is missing.", source->location(name)),
                     "Run `recount check` to see how far.");
            }
            target->replace(name, *bytes, Durability::synced);
            count();
        }
    }

    void copy_table(const Table& table) {
        const std::string columns = join(table.columns, ", ");
        const std::string insert =
            fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, columns,
                        join(std::vector<std::string>(table.columns.size(), "?"), ", "));
        const bool has_keys = table.columns.front() == "id";
        std::int64_t last_key = from_.db().engine().last_key(from_.db(), table.name);
        to_.db().run("DELETE FROM " + table.name);
        std::vector<sql::Value> values;
        for (const sql::Row row : from_.db().scan(fmt::format("SELECT {} FROM {}", columns, table.name))) {
            values.clear();
            for (int column = 0; const std::string& type : table.types) {
                values.push_back(value_at(row, column++, type));
            }
            to_.db().run(insert, values);
            last_key = has_keys ? std::max(last_key, row.integer(0)) : 0;
            count();
        }
        to_.db().engine().finish_table(to_.db(), table.name, last_key);
    }

    void copy_generations() {
        for (const sql::Row row :
             from_.db().query("SELECT id, dimensions FROM generations WHERE dimensions > 0")) {
            const auto generation = row.id<GenerationId>(0);
            to_.db().engine().vectors().create(to_.db(), generation, row.size(1), [&] {
                copy_vectors(from_, generation, to_, generation, [&] { count(); });
            });
        }
    }

private:
    void count() {
        throw_if_stopped();
        advance_(1);
    }

    Store& from_;
    Store& to_;
    const std::function<void(std::uint64_t)>& advance_;
};

}  // namespace

void copy_vectors(Store& from, GenerationId source, Store& to, GenerationId target,
                  const std::function<void()>& advance) {
    constexpr std::size_t batch = 1024;
    std::vector<ChunkId> chunks;
    std::vector<std::vector<float>> vectors;
    const auto flush = [&] {
        to.db().engine().vectors().add(to.db(), target, std::exchange(chunks, {}),
                                       std::exchange(vectors, {}));
    };
    for (const sql::Row row :
         from.db().scan("SELECT chunk, bytes FROM vectors WHERE generation = ?", sql::Values{source})) {
        chunks.push_back(row.id<ChunkId>(0));
        vectors.push_back(direction_of(row.view(1)));
        if (chunks.size() == batch) {
            flush();
        }
        advance();
    }
    flush();
}

bool holds_nothing(Store& store) {
    return std::ranges::none_of(
        std::array{"materials", "documents", "tombstones", "owners", "curation"}, [&](const char* table) {
            return store.db().integer(fmt::format("SELECT 1 FROM {} LIMIT 1", table)) != 0;
        });
}

void copy_store(Store& from, Store& to, std::span<const std::string_view> data_files,
                const std::function<void(std::uint64_t)>& advance) {
    const StoreLock keeps_files(from, StoreLock::Purpose::adding);
    const StoreLock keeps_others_out(to, StoreLock::Purpose::erasing);
    const auto snapshot = from.snapshot();
    auto transaction = to.transaction();
    if (!holds_nothing(to)) {
        fail(ErrorCode::usage, fmt::format("{} is not empty.", to.name()),
             "Copy to a new folder or database.");
    }
    to.db().engine().allow_pauses(to.db());  // Files go by other connections.
    Copier copier(from, to, advance);
    copier.copy_files(data_files);
    for (const GenerationId generation : to.db().ids<GenerationId>("SELECT id FROM generations")) {
        to.db().engine().vectors().drop(to.db(), generation);
    }
    for (const Table& table : shared_tables()) {
        copier.copy_table(table);
    }
    to.db().run("UPDATE jobs SET state = 'pending', not_before = 0 WHERE state = 'leased'");
    rebuild_keyword_index(to);
    copier.copy_generations();
    transaction.commit();
}

}  // namespace recount
