#include "sources/watcher.hpp"

#include <array>
#include <chrono>
#include <cstring>
#include <map>
#include <set>

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/stop.hpp"
#include "sources/skip_rules.hpp"
#include "sources/walk.hpp"

namespace recount {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr milliseconds stop_check{100};
constexpr milliseconds quiet_time{300};
/// A file that never stops growing must not hold back the others.
constexpr milliseconds longest_delay{5'000};
/// For when the system cannot tell us of every change.
constexpr milliseconds poll_interval{10'000};

constexpr std::uint32_t changes =
    IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_EXCL_UNLINK;

struct Watch {
    std::string folder;
    bool whole = false;           ///< Every name in the folder matters...
    std::set<std::string> names;  ///< ...or only these.
};

}  // namespace

struct Watcher::State {
    std::vector<std::string> roots;
    std::string own_folder;
    SkipRules rules{Globs{}};
    Descriptor inotify{::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    std::map<int, Watch> watches;
    bool has_gaps = false;  ///< Some folder could not be watched.
    bool outdated = false;  ///< The set of folders to watch may have changed.

    Watch* add_watch(const std::string& folder) {
        const int id = ::inotify_add_watch(inotify.get(), folder.c_str(), changes);
        if (id < 0) {
            has_gaps = true;
            return nullptr;
        }
        watches[id].folder = folder;
        return &watches[id];
    }

    /// Editors and sync tools replace a root instead of changing it, which only its parent sees.
    void watch_name(const std::filesystem::path& path) {
        if (Watch* watch = path.empty() ? nullptr : add_watch(path.parent_path())) {
            watch->names.insert(path.filename());
        }
    }

    void watch_roots() {
        const std::map<int, Watch> before = std::exchange(watches, {});
        has_gaps = outdated = false;
        for (const std::string& root : roots) {
            std::error_code missing;
            watch_name(root);
            watch_name(std::filesystem::canonical(root, missing));
            walk_folders(root, own_folder, [&](const std::string& folder) {
                if (Watch* watch = add_watch(folder)) {
                    watch->whole = true;
                }
            });
        }
        for (const auto& [id, watch] : before) {
            if (!watches.contains(id)) {
                ::inotify_rm_watch(inotify.get(), id);
            }
        }
    }

    [[nodiscard]] bool matters(const inotify_event& event, const std::string& name) const {
        const auto found = watches.find(event.wd);
        if (found == watches.end()) {
            return (event.mask & IN_Q_OVERFLOW) != 0;
        }
        const Watch& watch = found->second;
        if (name.empty()) {
            return watch.whole || (event.mask & IN_ATTRIB) == 0;
        }
        return watch.names.contains(name) ||
               (watch.whole && watch.folder + '/' + name != own_folder &&
                rules.reason_for_entry({&name, 1}, (event.mask & IN_ISDIR) != 0).empty());
    }

    /// Waits a moment for events, and says whether any was a change.
    bool read_events() {
        pollfd ready{.fd = inotify.get(), .events = POLLIN};
        if (::poll(&ready, 1, static_cast<int>(stop_check.count())) <= 0) {
            return false;
        }
        std::array<char, std::size_t{64} * 1024> buffer{};
        const ssize_t size = ::read(inotify.get(), buffer.data(), buffer.size());
        bool changed = false;
        for (ssize_t at = 0; at < size;) {
            inotify_event event{};
            std::memcpy(&event, buffer.data() + at, sizeof event);
            const std::string name = event.len == 0 ? "" : buffer.data() + at + sizeof event;
            at += static_cast<ssize_t>(sizeof event + event.len);
            if (matters(event, name)) {
                changed = true;
                outdated = outdated || (event.mask & IN_ISDIR) != 0 || name.empty() || name == ".gitignore" ||
                           watches.at(event.wd).names.contains(name);
            }
        }
        return changed;
    }

    /// Whether something changed within `time`.
    bool changes_within(milliseconds time) {
        for (const auto end = Clock::now() + time; Clock::now() < end && !stop_requested();) {
            if (read_events()) {
                return true;
            }
        }
        return false;
    }
};

Watcher::Watcher(std::vector<std::string> roots, std::string own_folder)
    : state_(std::make_unique<State>(std::move(roots), std::move(own_folder))) {
    state_->watch_roots();
}

Watcher::~Watcher() = default;

bool Watcher::wait() {
    while (!state_->changes_within(poll_interval) && !state_->has_gaps && !stop_requested()) {
    }
    const auto latest = Clock::now() + longest_delay;
    while (state_->changes_within(quiet_time) && Clock::now() < latest) {
    }
    // New folders are watched before the caller reads them. Only a requested stop cuts this short.
    if (state_->outdated || state_->has_gaps) {
        state_->has_gaps = !attempt([&] { state_->watch_roots(); }) || state_->has_gaps;
    }
    return !stop_requested();
}

}  // namespace recount
