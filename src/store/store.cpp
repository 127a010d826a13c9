#include "store/store.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/files.hpp"
#include "store/migrations.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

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
    sql::Database(unfinished).script("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL");
    fs::rename(unfinished, folder / catalog_name);
}

bool prepare(const fs::path& folder, Store::Mode mode) {
    if (mode == Store::Mode::create) {
        create(folder);
    }
    return fs::exists(folder / catalog_name);
}

}  // namespace

Store::Store(fs::path folder, Mode mode)
    : folder_(std::move(folder)),
      exists_(prepare(folder_, mode)),
      db_(exists_ ? (folder_ / catalog_name).string() : ":memory:") {
    // In WAL mode, NORMAL survives a crash of the program whole. A power cut may undo the last commits, which
    // the next run then makes again. Temporary tables stay in memory so that no text leaves the folder.
    db_.script(
        "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 16000;"
        "PRAGMA journal_size_limit = 134217728; PRAGMA temp_store = MEMORY");
    migrate(db_, migration_steps());
}

std::string Store::property(std::string_view name) {
    return db_.text("SELECT value FROM properties WHERE name = ?", {name});
}

void Store::set_property(std::string_view name, std::string_view value) {
    db_.run("INSERT INTO properties VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2",
            {name, value});
}

}  // namespace recount
