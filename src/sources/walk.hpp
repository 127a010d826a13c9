#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace recount {

/// `--include` and `--exclude`, written as in a `.gitignore` file.
struct Globs {
    std::vector<std::string> include;
    std::vector<std::string> exclude;
};

/// What the file system says of a file without reading it.
struct FileStamp {
    std::uint64_t size = 0;
    std::int64_t modified_ns = 0;
    std::int64_t changed_ns = 0;
};

/// A file, or a folder that was not entered.
struct Found {
    std::string path;           ///< The root's path and `relative_path`.
    std::string relative_path;  ///< Empty where the root is itself the file.
    FileStamp stamp;
    bool is_folder = false;
    std::string skip_reason;     ///< Why it is not to be read, as a sentence; empty if it is.
    std::optional<Error> error;  ///< Why it could not be looked at.
};

/// Folders inside folders. A deeper one is an error, and is not entered.
inline constexpr std::size_t max_folder_depth = 200;

/// Visits everything under `root`, which is absolute and may be a file, in a repeatable order. Whatever is
/// passed over is visited too, with the reason; a folder that is passed over is visited once, as a whole.
/// `own_folder` is the store's, which is never entered. No link is followed, other than `root` itself.
void walk(const std::string& root, const Globs& globs, const std::string& own_folder,
          const std::function<void(Found)>& visit);

/// Calls `enter` with the path of every folder that `walk` would enter, before looking at its subfolders.
void walk_folders(const std::string& root, const std::string& own_folder,
                  const std::function<void(const std::string&)>& enter);

}  // namespace recount
