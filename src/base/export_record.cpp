#include "base/export_record.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::string_view header = "Written by `recount export`, format 1: ";
constexpr std::int64_t lock_pause_ms = 50;

}  // namespace

std::optional<ExportRecord> ExportRecord::read(const Descriptor& folder, const std::string& path) {
    struct stat status{};
    if (::fstatat(folder.get(), name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    const std::string text = read_file(path + '/' + name);
    if (!text.starts_with(header)) {
        return std::nullopt;
    }
    const std::vector<std::string_view> lines = split(text, '\n');
    ExportRecord record{.kind = std::string(trim(lines.front().substr(header.size())))};
    for (const std::string_view entry : lines) {
        const std::vector<std::string_view> fields = split(trim(entry), '\t');
        if (fields.size() == 4 && is_inner_path(fields[0])) {
            record.files[std::string(fields[0])].emplace_back(std::string(fields[1]), std::string(fields[2]),
                                                              std::string(fields[3]));
        }
    }
    return record;
}

std::string ExportRecord::line(std::string_view path, const Written& written) {
    // The break comes first, so that a line that a crash cut short cannot swallow the next.
    return fmt::format("\n{}\t{}\t{}\t{}", path, written.inputs, written.hash, written.stamp);
}

std::string ExportRecord::text() const {
    std::string text = std::string(header) + kind;
    for (const auto& [path, states] : files) {
        for (const Written& written : states) {
            text += line(path, written);
        }
    }
    return text + '\n';
}

Descriptor lock_export(const std::string& path, Access access) {
    Descriptor folder = open_file(path, O_RDONLY | O_DIRECTORY);
    // Only a busy lock is waited for. A file system that has no locks is used without one.
    while (::flock(folder.get(), LOCK_NB | (access == Access::writing ? LOCK_EX : LOCK_SH)) != 0 &&
           errno == EWOULDBLOCK) {
        pause_unless_stopped(lock_pause_ms);
        throw_if_stopped();
    }
    return folder;
}

bool is_inner_path(std::string_view path) {
    return !path.empty() && path.find_first_of(std::string_view("\0\t\n", 3)) == std::string_view::npos &&
           std::ranges::none_of(split(path, '/'), [](std::string_view step) {
               return step.empty() || step == "." || step == "..";
           });
}

}  // namespace recount
