#include "store/store_lock.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>

#include "base/stop.hpp"

namespace recount {

StoreLock::StoreLock(const Store& store, Purpose purpose) {
    if (!store.exists()) {
        return;
    }
    constexpr std::int64_t pause_ms = 20;
    // The store's own folder is locked while a store is created. A copied store may lack an empty folder.
    const std::filesystem::path path = store.folder() / "objects";
    std::filesystem::create_directory(path);
    folder_ = open_file(path, O_RDONLY | O_DIRECTORY);
    while (::flock(folder_.get(), LOCK_NB | (purpose == Purpose::erasing ? LOCK_EX : LOCK_SH)) != 0) {
        if (errno != EWOULDBLOCK) {
            throw Failure(system_error("lock", path.string()));
        }
        pause_unless_stopped(pause_ms);
        throw_if_stopped();
    }
}

}  // namespace recount
