#include "sources/walk.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <utility>

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "sources/exported_files.hpp"
#include "sources/gitignore.hpp"
#include "sources/skip_rules.hpp"

namespace recount {
namespace {

constexpr std::string_view exported_reason =
    "The files that `recount export` wrote here are not read back. Remove .recount-export to have them read.";

using Status = struct stat;
using FileKey = std::pair<dev_t, ino_t>;
using OpenFolder = std::unique_ptr<DIR, int (*)(DIR*)>;

FileKey key_of(const Status& status) {
    return {status.st_dev, status.st_ino};
}

FileStamp stamp_of(const Status& status) {
    // Unsigned, because a damaged time past the year 2262 may wrap but must not overflow.
    const auto nanoseconds = [](timespec time) {
        return static_cast<std::int64_t>((static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U) +
                                         time.tv_nsec);
    };
    return {.size = static_cast<std::uint64_t>(status.st_size),
            .modified_ns = nanoseconds(status.st_mtim),
            .changed_ns = nanoseconds(status.st_ctim)};
}

/// Empty where the path leads nowhere.
std::string real_path(const std::string& path) {
    const std::unique_ptr<char, void (*)(void*)> real(::realpath(path.c_str(), nullptr), std::free);
    return real ? real.get() : "";
}

std::string child_path(const std::string& folder, const std::string& name) {
    return folder.empty() || folder.ends_with('/') ? folder + name : folder + '/' + name;
}

Result<std::vector<std::string>> sorted_names(DIR* folder, const std::string& path) {
    std::vector<std::string> names;
    errno = 0;
    while (const dirent* entry = ::readdir(folder)) {
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") {
            names.emplace_back(name);
        }
        errno = 0;
    }
    if (errno != 0) {
        return std::unexpected(system_error("list the folder", path));
    }
    std::ranges::sort(names);
    return names;
}

/// Environments and caches have any name, but mark themselves.
std::string reason_for_listing(const std::vector<std::string>& names) {
    const auto has = [&](std::string_view name) { return std::ranges::binary_search(names, name); };
    if (has("pyvenv.cfg") || has("conda-meta")) {
        return "It is a virtual environment of installed packages.";
    }
    return has("CACHEDIR.TAG") ? "It is a tool's cache." : "";
}

class Walker {
public:
    Walker(const std::string& root, const Globs& globs, const std::string& own_folder,
           std::function<void(Found)> visit, std::function<void(const std::string&)> enter)
        : root_(root),
          real_root_(real_path(root)),
          rules_(globs),
          ignores_(real_root_),
          exported_(real_root_),
          visit_(std::move(visit)),
          enter_(std::move(enter)) {
        if (Status status{}; ::stat(own_folder.c_str(), &status) == 0) {
            own_folder_ = key_of(status);
        }
    }

    void run() {
        Found found{.path = root_};
        Status status{};
        if (::stat(root_.c_str(), &status) != 0) {
            found.error = system_error("read", root_);
        } else if (!S_ISDIR(status.st_mode)) {
            found.skip_reason = exported_.has(real_root_) ? std::string(exported_reason)
                                                          : rules_.reason_for(file_name(root_));
        }
        if (found.skip_reason.empty() && exported_.has_files_in(real_root_)) {
            visit_({.path = child_path(root_, ExportRecord::name),
                    .relative_path = ExportRecord::name,
                    .skip_reason = std::string(exported_reason)});
        }
        look_at(std::move(found), status);
    }

private:
    void look_at(Found found, const Status& status) {
        found.stamp = stamp_of(status);
        found.is_folder = S_ISDIR(status.st_mode);
        if (!found.error && found.skip_reason.empty()) {
            found.skip_reason = reason_for_kind(found.path, status);
        }
        if (found.is_folder && found.skip_reason.empty()) {
            open_folders_.push_back(key_of(status));
            enter(found);
            open_folders_.pop_back();
        }
        if (!found.is_folder || found.error || !found.skip_reason.empty()) {
            visit_(std::move(found));
        }
    }

    /// Leaves in `found` the reason why it did not, if so.
    void enter(Found& found) {
        if (steps_.size() > max_folder_depth) {
            found.error =
                Error{.code = ErrorCode::limit,
                      .problem = fmt::format("It lies more than {} folders deep.", max_folder_depth),
                      .next_step = "Ingest it by its own path."};
            return;
        }
        const OpenFolder folder(::opendir(found.path.c_str()), ::closedir);
        if (!folder) {
            found.error = system_error("open the folder", found.path);
            return;
        }
        const auto names = sorted_names(folder.get(), found.path);
        if (!names) {
            found.error = names.error();
            return;
        }
        found.skip_reason = steps_.empty() ? "" : reason_for_listing(*names);
        if (!found.skip_reason.empty()) {
            return;
        }
        enter_(found.path);
        ignores_.read(found.path);
        const std::string real_folder =
            steps_.empty() ? real_root_ : child_path(real_root_, found.relative_path);
        if (std::ranges::binary_search(*names, ExportRecord::name)) {
            if (const Result<void> read = attempt([&] { exported_.enter(real_folder); }); !read) {
                throw_if_stopped();
                found.error = read.error();
                return;
            }
        }
        look_at_children(found, ::dirfd(folder.get()), real_folder, *names);
        exported_.leave(real_folder);
    }

    void look_at_children(const Found& found, int folder, const std::string& real_folder,
                          const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            throw_if_stopped();
            // The record stands for its files in the manifest, since their names repeat documents' titles.
            if (exported_.has(child_path(real_folder, name))) {
                continue;
            }
            steps_.push_back(name);
            ignores_.descend(name);
            look_at_child(found, folder, name);
            ignores_.ascend();
            steps_.pop_back();
        }
    }

    void look_at_child(const Found& parent, int folder, const std::string& name) {
        Found found{.path = child_path(parent.path, name),
                    .relative_path = child_path(parent.relative_path, name)};
        Status status{};
        if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
            if (errno == ENOENT) {
                return;  // Removed since the folder was listed.
            }
            found.error = system_error("read", found.path);
        }
        found.skip_reason = name == ExportRecord::name
                                ? std::string(exported_reason)
                                : rules_.reason_for_entry(steps_, S_ISDIR(status.st_mode));
        if (found.skip_reason.empty()) {
            found.skip_reason = ignores_.reason(S_ISDIR(status.st_mode));
        }
        look_at(std::move(found), status);
    }

    [[nodiscard]] std::string reason_for_kind(const std::string& path, const Status& status) const {
        if (S_ISREG(status.st_mode)) {
            return {};
        }
        if (S_ISLNK(status.st_mode)) {
            return reason_for_link(path);
        }
        if (!S_ISDIR(status.st_mode)) {
            return "It is a pipe, socket or device, and not a file.";
        }
        if (key_of(status) == own_folder_) {
            return "It is the store's own folder.";
        }
        return std::ranges::contains(open_folders_, key_of(status))
                   ? "It is mounted inside itself, in a loop."
                   : "";
    }

    /// No link needs following: its target is either out of bounds, or is met under its own name.
    [[nodiscard]] std::string reason_for_link(const std::string& path) const {
        const std::string target = real_path(path);
        if (target.empty()) {
            return "It is a link that leads nowhere, or in a loop.";
        }
        if (child_path(target, "").starts_with(child_path(real_root_, ""))) {
            return fmt::format("It is a link to {}, which is only read under its own name.", target);
        }
        return fmt::format("It is a link to {}, outside the folder. Ingest that path to read it.", target);
    }

    std::string root_;
    std::string real_root_;
    SkipRules rules_;
    GitIgnores ignores_;
    ExportedFiles exported_;
    std::function<void(Found)> visit_;
    std::function<void(const std::string&)> enter_;
    std::optional<FileKey> own_folder_;
    std::vector<FileKey> open_folders_;
    std::vector<std::string> steps_;
};

}  // namespace

void walk(const std::string& root, const Globs& globs, const std::string& own_folder,
          const std::function<void(Found)>& visit) {
    Walker(root, globs, own_folder, visit, [](const std::string&) {}).run();
}

void walk_folders(const std::string& root, const std::string& own_folder,
                  const std::function<void(const std::string&)>& enter) {
    Walker(root, {}, own_folder, [](const Found&) {}, enter).run();
}

}  // namespace recount
