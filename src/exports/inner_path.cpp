#include "exports/inner_path.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

std::string stamp_in(const struct stat& status) {
    return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace

InnerPath::InnerPath(const Descriptor& root, const std::string& root_path, std::string path)
    : root_(root), root_path_(root_path), path_(std::move(path)), name_(file_name(path_)) {
    look(std::nullopt);
}

void InnerPath::look(std::optional<mode_t> folder_mode) {
    const auto give_up = [&] {
        if (errno != ENOENT && errno != ENOTDIR && errno != ELOOP) {
            throw Failure(system_error("write", whole_path()));
        }
        state_ = errno == ENOENT ? State::free : State::blocked;
    };
    parent_ = Descriptor();
    stamp_.clear();
    std::vector<std::string_view> steps = split(path_, '/');
    steps.pop_back();
    for (const std::string_view step : steps) {
        const std::string folder(step);
        if (folder_mode && ::mkdirat(parent(), folder.c_str(), *folder_mode) != 0 && errno != EEXIST) {
            throw Failure(system_error("write", whole_path()));
        }
        Descriptor next(::openat(parent(), folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        if (!next) {
            give_up();
            return;
        }
        parent_ = std::move(next);
    }
    struct stat status{};
    if (::fstatat(parent(), name_.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
        give_up();
        return;
    }
    state_ = S_ISREG(status.st_mode) ? State::file : State::blocked;
    stamp_ = stamp_in(status);
}

std::string InnerPath::hash() const {
    const Descriptor file(::openat(parent(), name_.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
    Hasher hasher;
    std::array<char, std::size_t{16} * 1024> buffer{};
    while (const ssize_t size =
               file ? TEMP_FAILURE_RETRY(::read(file.get(), buffer.data(), buffer.size())) : -1) {
        if (size < 0) {
            throw Failure(system_error("read", whole_path()));
        }
        hasher.add({buffer.data(), static_cast<std::size_t>(size)});
    }
    return hasher.finish().abbreviated(recorded_hash_length);
}

bool InnerPath::take(const char* draft, mode_t folder_mode) {
    const std::pair before{state_, stamp_};
    look(folder_mode);
    if (std::pair{state_, stamp_} != before) {
        return false;
    }
    if (::renameat(root_.get(), draft, parent(), name_.c_str()) != 0) {
        throw Failure(system_error("write", whole_path()));
    }
    return true;
}

void InnerPath::remove() {
    if (::unlinkat(parent(), name_.c_str(), 0) != 0) {
        throw Failure(system_error("remove", whole_path()));
    }
    for (std::string rest = path_; rest.contains('/');) {
        rest.resize(rest.rfind('/'));
        const InnerPath folder(root_, root_path_, rest);
        if (folder.stamp_.empty() || ::unlinkat(folder.parent(), folder.name_.c_str(), AT_REMOVEDIR) != 0) {
            return;
        }
    }
}

std::string stamp_of(const Descriptor& file, std::string_view path) {
    struct stat status{};
    if (::fstat(file.get(), &status) != 0) {
        throw Failure(system_error("write", path));
    }
    return stamp_in(status);
}

}  // namespace recount
