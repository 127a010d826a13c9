#include "store/postgres/engine.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/postgres/session.hpp"

namespace recount::postgres {
namespace {

// clang-format off
constexpr char functions[] = {
#embed "src/store/postgres/functions.sql" suffix(,)
    0};

constexpr char own_schema[] = {
#embed "src/store/postgres/schema.sql" suffix(,)
    0};
// clang-format on

// Asked of the catalog's rows: its cache can be stale in a transaction that waited for a migration.
constexpr std::string_view has_format =
    "SELECT 1 FROM pg_tables WHERE schemaname = 'recount' AND tablename = 'format'";
constexpr std::string_view our_tables =
    "pg_class WHERE relnamespace = 'recount'::regnamespace AND relkind = 'r'";

/// Null where the table has no keys of its own making.
constexpr std::string_view sequence_of =
    "(SELECT pg_get_serial_sequence(?1, 'id') FROM pg_attribute WHERE attrelid = ?1::regclass AND attname = "
    "'id')";

/// An older one has no `halfvec`, or ignores the request for iterative scans and so returns too few rows.
void require_pgvector(sql::Database& db) {
    const std::string version = db.text(
        "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = "
        "'vector'");
    if (version.empty()) {
        fail(ErrorCode::store, "A store needs pgvector 0.8 or later, and the server has none.",
             "Install it on the server, then run the command again.");
    }
    if (version.starts_with("0.") &&
        parse_integer(version.substr(2, version.find('.', 2) - 2)).value_or(0) < 8) {
        fail(ErrorCode::store,
             fmt::format("A store needs pgvector 0.8 or later, and the database has {}.", version),
             "Install a newer one on the server, and run ALTER EXTENSION vector UPDATE in the database.");
    }
}

class Postgres final : public Engine {
public:
    [[nodiscard]] std::unique_ptr<sql::Driver> open(const StoreAddress& address,
                                                    bool creates) const override {
        auto session = std::make_unique<Session>(address);
        if (!creates && !session->query(has_format, {})->next()) {
            return nullptr;
        }
        if (creates && std::filesystem::create_directories(address.folder())) {
            std::filesystem::permissions(address.folder(), std::filesystem::perms::owner_all);
        }
        return session;
    }

    [[nodiscard]] bool is_server() const override { return true; }
    [[nodiscard]] const KeywordIndex& keywords() const override { return keyword_index(); }
    [[nodiscard]] const VectorIndex& vectors() const override { return vector_index(); }
    [[nodiscard]] std::shared_ptr<const StoreFiles> files(const StoreAddress& address) const override {
        return store_files(address);
    }

    [[nodiscard]] std::size_t format(sql::Database& db) const override {
        return db.integer(has_format) == 0
                   ? 0
                   : static_cast<std::size_t>(db.integer("SELECT number FROM format"));
    }

    void upgrade(sql::Database& db, std::span<const std::string_view> steps,
                 std::size_t first) const override {
        if (first == steps.size()) {
            return;  // Another process came first, and may be at work by now.
        }
        if (first == 0) {
            require_pgvector(db);
        }
        Session::of(db).connection().execute(std::data(functions));
        for (const std::string_view step : steps.subspan(first)) {
            db.script(std::string(step));
        }
        Session::of(db).connection().execute(fmt::format(
            "{} DELETE FROM format; INSERT INTO format VALUES ({})", std::data(own_schema), steps.size()));
    }

    [[nodiscard]] std::shared_ptr<void> lock(const StoreAddress& address, bool is_exclusive) const override {
        return Pool::of(address).lock(is_exclusive);
    }

    [[nodiscard]] std::function<void()> watch(const StoreAddress& address) const override {
        const std::shared_ptr<Connection> listener = Pool::of(address).take();
        listener->ask("LISTEN recount");
        return [listener] {
            constexpr int pause_ms = 50;
            // The death of a worker sends no notice. The first pause spares a busy store a look at each
            // commit.
            for (int pauses = 0;
                 pauses < 3000 / pause_ms && pause_unless_stopped(pause_ms) && !listener->has_notice();
                 ++pauses) {
            }
        };
    }

    [[nodiscard]] std::int64_t last_key(sql::Database& db, const std::string& table) const override {
        return db.integer(fmt::format("SELECT pg_sequence_last_value({}::regclass)", sequence_of), {table});
    }

    void finish_table(sql::Database& db, const std::string& table, std::int64_t last_key) const override {
        db.run(fmt::format("SELECT setval({}, ?2) WHERE ?2 > 0", sequence_of), {table, last_key});
        // Plans would be made for a table that is known to be empty, and outlast that.
        if (db.integer(fmt::format("SELECT 1 FROM {} LIMIT 1", table)) != 0) {
            db.script("ANALYZE " + table);
        }
    }

    [[nodiscard]] std::uint64_t bytes(Store& store) const override {
        return static_cast<std::uint64_t>(
            store.db().integer(fmt::format("SELECT sum(pg_total_relation_size(oid)) FROM {}", our_tables)));
    }

    /// The server checks its pages as it reads them.
    [[nodiscard]] std::vector<std::string> damage(sql::Database& /*db*/) const override { return {}; }

    void drop_temporary_tables(sql::Database& db) const override { db.script("DISCARD TEMP"); }

    void allow_pauses(sql::Database& db) const override {
        db.run("SELECT set_config('idle_in_transaction_session_timeout', '0', true)");
    }

    void scrub(Store& store) const override {
        // The planner's statistics hold samples of the rows.
        const std::string tables =
            store.db().text(fmt::format("SELECT string_agg(oid::regclass::text, ', ') FROM {}", our_tables));
        Session::of(store.db()).connection().execute("VACUUM (ANALYZE, INDEX_CLEANUP ON) " + tables);
    }

    /// That is the server's `synchronous_commit`, which is on unless its owner chose otherwise.
    void sync_commits(sql::Database& /*db*/) const override {}
};

}  // namespace

const Engine& engine() {
    static const Postgres one;
    return one;
}

}  // namespace recount::postgres
