#include "sources/gitignore.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "base/decode.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr off_t max_gitignore_bytes = off_t{4} << 20U;

/// The nearest folder, from `path` upwards, that has a `.git`; `path` itself if none has.
std::string repository_top(const std::string& path) {
    for (std::string folder = path; folder.contains('/'); folder.erase(folder.rfind('/'))) {
        if (::access((folder + "/.git").c_str(), F_OK) == 0) {
            return folder;
        }
    }
    return path;
}

}  // namespace

GitIgnores::GitIgnores(const std::string& real_root) {
    std::string folder = repository_top(real_root);
    if (folder == real_root) {
        return;
    }
    for (const std::string_view step : split(std::string_view(real_root).substr(folder.size() + 1), '/')) {
        read(folder);
        descend(std::string(step));
        if (!reason(true).empty()) {
            files_.clear();
            return;
        }
        folder.append("/").append(step);
    }
}

void GitIgnores::read(const std::string& folder) {
    std::string path = folder + "/.gitignore";
    struct stat status{};
    // As in git, one that is a link, too large or unreadable excludes nothing.
    if (::lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > max_gitignore_bytes) {
        return;
    }
    if (const auto lines = attempt([&] { return decode_text(read_file(path)); })) {
        files_.push_back({.path = std::move(path), .patterns = PatternList(*lines), .depth = steps_.size()});
    }
}

void GitIgnores::descend(const std::string& name) {
    steps_.push_back(name);
}

void GitIgnores::ascend() {
    steps_.pop_back();
    while (!files_.empty() && files_.back().depth > steps_.size()) {
        files_.pop_back();
    }
}

std::string GitIgnores::reason(bool is_folder) const {
    for (std::size_t index = files_.size(); index-- > 0;) {
        const File& file = files_[index];
        if (const Pattern* match = file.patterns.last_match(Steps(steps_).subspan(file.depth), is_folder)) {
            return match->negated ? "" : "It matches `" + match->text + "` in " + file.path + ".";
        }
    }
    return {};
}

}  // namespace recount
