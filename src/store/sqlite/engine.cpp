#include "store/sqlite/engine.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/files.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/driver.hpp"
#include "store/sqlite/driver.hpp"

namespace recount::sqlite {
namespace {

namespace fs = std::filesystem;

/// "RCNT", which tells our catalog from another program's database.
constexpr std::int64_t application_id = 0x52434E54;
constexpr std::string_view catalog_name = "catalog.sqlite";

void make_private_folder(const fs::path& folder) {
    if (::mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) {
        throw Failure(system_error("create", folder.string()));
    }
}

void create(const fs::path& folder) {
    fs::create_directories(folder.parent_path());
    make_private_folder(folder);
    // Two first runs at once would both switch the journal mode, which SQLite does not wait for.
    const Descriptor lock = open_file(folder, O_RDONLY | O_DIRECTORY);
    ::flock(lock.get(), LOCK_EX);
    if (fs::exists(folder / catalog_name)) {
        return;
    }
    // A folder that has other uses keeps its permissions. All that the store puts there is private anyway.
    if (std::ranges::all_of(fs::directory_iterator(folder), [](const fs::directory_entry& entry) {
            return entry.path().filename() == "recount.yaml";
        })) {
        fs::permissions(folder, fs::perms::owner_all);
    }
    make_private_folder(folder / "objects");
    make_private_folder(folder / "manifests");
    const fs::path unfinished = folder / "catalog.new";
    // SQLite gives its other files the permissions of this one.
    (void)open_file(unfinished, O_WRONLY | O_CREAT | O_TRUNC);
    connect(unfinished)->script("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL");
    fs::rename(unfinished, folder / catalog_name);
}

/// A deleted term stays in its segment until the segments are merged.
void merge_segments(Store& store) {
    std::string script;
    for (const sql::Row row : store.db().query(
             "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'")) {
        script += fmt::format("INSERT INTO {0} ({0}) VALUES ('optimize');", row.view(0));
    }
    store.db().script(script);
}

void vacuum(Store& store) {
    // The working copy is as large as the catalog: too much for memory, and it must not leave the folder.
    store.db().script(fmt::format("PRAGMA temp_store = FILE; PRAGMA temp_store_directory = '{}'",
                                  replace_all(store.folder().string(), "'", "''")));
    const Result<void> done = attempt([&] { store.db().script("VACUUM"); });
    store.db().script("PRAGMA temp_store_directory = ''; PRAGMA temp_store = MEMORY");
    require(done);
}

/// It waits for readers, who may still be looking at the old pages.
void empty_log(Store& store) {
    constexpr int attempts = 100;
    constexpr std::int64_t pause_ms = 100;
    // Another connection's checkpoint is not waited for, but fails this one at once.
    const Time start = Time::now();
    while (store.db().integer("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
        if (!pause_unless_stopped(pause_ms) || Time::now().unix_ms - start.unix_ms > attempts * pause_ms) {
            fail(ErrorCode::temporary,
                 "Another process is reading the store, so its files still hold what was forgotten.",
                 "End that process, and run `recount work`.");
        }
    }
}

class Sqlite final : public Engine {
public:
    [[nodiscard]] std::unique_ptr<sql::Driver> open(const StoreAddress& address,
                                                    bool creates) const override {
        if (creates) {
            create(address.folder());
        }
        if (!fs::exists(address.folder() / catalog_name)) {
            return nullptr;
        }
        std::unique_ptr<sql::Driver> driver = connect_to_catalog(address.folder() / catalog_name);
        // In WAL mode, NORMAL survives a crash of the program whole. A power cut may undo the last commits,
        // which the next run then makes again. Temporary tables stay in memory so that no text leaves the
        // folder.
        driver->script(
            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 16000;"
            "PRAGMA journal_size_limit = 134217728; PRAGMA temp_store = MEMORY");
        return driver;
    }

    [[nodiscard]] bool is_server() const override { return false; }
    [[nodiscard]] const KeywordIndex& keywords() const override { return keyword_index(); }
    [[nodiscard]] const VectorIndex& vectors() const override { return vector_index(); }
    [[nodiscard]] std::shared_ptr<const StoreFiles> files(const StoreAddress& address) const override {
        return store_files(address);
    }

    [[nodiscard]] std::size_t format(sql::Database& db) const override {
        const bool is_empty = db.integer("SELECT count(*) FROM sqlite_schema") == 0;
        if (!is_empty && db.integer("PRAGMA application_id") != application_id) {
            fail(ErrorCode::store, "The store's catalog.sqlite is another program's database.",
                 "Name another folder with --store.");
        }
        return static_cast<std::size_t>(db.integer("PRAGMA user_version"));
    }

    void upgrade(sql::Database& db, std::span<const std::string_view> steps,
                 std::size_t first) const override {
        for (const std::string_view step : steps.subspan(first)) {
            db.script(std::string(step));
        }
        db.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                              steps.size()));
    }

    [[nodiscard]] std::shared_ptr<void> lock(const StoreAddress& address, bool is_exclusive) const override {
        constexpr std::int64_t pause_ms = 20;
        // The store's own folder is locked while a store is created. A copied store may lack an empty folder.
        const fs::path path = address.folder() / "objects";
        fs::create_directory(path);
        auto folder = std::make_shared<Descriptor>(open_file(path, O_RDONLY | O_DIRECTORY));
        while (::flock(folder->get(), LOCK_NB | (is_exclusive ? LOCK_EX : LOCK_SH)) != 0) {
            if (errno != EWOULDBLOCK) {
                throw Failure(system_error("lock", path.string()));
            }
            pause_unless_stopped(pause_ms);
            throw_if_stopped();
        }
        return folder;
    }

    [[nodiscard]] std::function<void()> watch(const StoreAddress& /*address*/) const override {
        return [] { pause_unless_stopped(1000); };
    }

    [[nodiscard]] std::int64_t last_key(sql::Database& db, const std::string& table) const override {
        return db.integer("SELECT seq FROM sqlite_sequence WHERE name = ?", {table});
    }

    void finish_table(sql::Database& db, const std::string& table, std::int64_t last_key) const override {
        db.run("DELETE FROM sqlite_sequence WHERE name = ?", {table});
        db.run("INSERT INTO sqlite_sequence SELECT ?1, ?2 WHERE ?2 > 0", {table, last_key});
    }

    [[nodiscard]] std::uint64_t bytes(Store& store) const override {
        std::uint64_t bytes = 0;
        std::error_code gone;  // A writer may remove a file meanwhile.
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(store.folder(), gone)) {
            const std::uint64_t size = entry.file_size(gone);
            bytes += gone ? 0 : size;
        }
        return bytes;
    }

    [[nodiscard]] std::vector<std::string> damage(sql::Database& db) const override {
        std::vector<std::string> found;
        for (const sql::Row row : db.query("PRAGMA integrity_check(20)")) {
            if (row.view(0) != "ok") {
                found.push_back(row.text(0));
            }
        }
        return found;
    }

    void drop_temporary_tables(sql::Database& db) const override {
        db.script(
            db.text("SELECT string_agg(format('DROP %s temp.%s', type, name), ';') FROM sqlite_temp_schema"
                    " WHERE type IN ('table', 'view')"));
    }

    void allow_pauses(sql::Database& /*db*/) const override {}

    void scrub(Store& store) const override {
        for (const auto step : {merge_segments, vacuum, empty_log}) {
            throw_if_stopped();
            step(store);
        }
    }

    void sync_commits(sql::Database& db) const override {
        // A commit in this mode syncs the log, and with it every commit before. It has to change something.
        db.script("PRAGMA synchronous = FULL");
        db.run(
            "INSERT INTO properties VALUES ('syncs', '1') ON CONFLICT (name) DO UPDATE SET value = value + "
            "1");
        db.script("PRAGMA synchronous = NORMAL");
    }
};

}  // namespace

const Engine& engine() {
    static const Sqlite one;
    return one;
}

}  // namespace recount::sqlite
