#include "store/scrubbing.hpp"

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view due_property = "scrub due";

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

}  // namespace

void set_scrub_due(Store& store) {
    store.set_property(due_property, "yes");
}

bool is_scrub_due(Store& store) {
    return !store.property(due_property).empty();
}

void remove_spare_files(Store& store) {
    std::vector<fs::path> spare;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(store.folder() / "objects")) {
        const fs::path& path = entry.path();
        const std::string hash = path.filename().string().substr(0, 2 * sizeof(Digest));
        // The store's folder may have other uses, so a file that is not named as an object is left alone.
        if (entry.is_regular_file() && path.filename().string().starts_with(hash + ".zst") &&
            (path.extension() != ".zst" ||
             store.db().integer("SELECT 1 FROM objects WHERE hash = unhex(?)", {hash}) == 0)) {
            spare.push_back(path);
        }
    }
    for (const fs::path& path : spare) {
        fs::remove(path);
    }
}

void scrub(Store& store) {
    for (const auto step : {remove_spare_files, merge_segments, vacuum, empty_log}) {
        throw_if_stopped();
        step(store);
    }
    store.set_property(due_property, "");
}

}  // namespace recount
