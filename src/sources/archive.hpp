#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/stream.hpp"
#include "domain/limits.hpp"
#include "sources/skip_rules.hpp"

namespace recount {

/// Whether a file is a zip, tar, gz, zst, bz2 or xz archive to look inside. A document that is stored as a
/// zip, such as a DOCX or EPUB file, is not. `head` is its first 8 KB.
[[nodiscard]] bool is_archive(std::string_view name, std::string_view head);

/// Whether the name has an archive's extension.
[[nodiscard]] bool has_archive_name(std::string_view name);

struct Member {
    /// Inside the outermost archive, as in "2019/old.zip/notes/a.md". Valid UTF-8, unique in the archive, and
    /// without "." or ".." steps. It is only ever a name: nothing is unpacked on disk.
    std::string path;
    std::optional<std::uint64_t> size;
    std::optional<std::int64_t> modified_ms;
    std::string skip_reason;     ///< Why it is not to be read; empty if it is.
    std::optional<Error> error;  ///< Why it cannot be read, such as encryption or a damaged nested archive.
};

/// The stream is empty for a member that is skipped or has an error, need not be read to its end, and is
/// valid only during the call.
using MemberVisitor = std::function<void(const Member&, Stream&)>;

/// Visits every file in the archive at `path` in one pass, going into nested archives instead of visiting
/// them. An error means that the rest could not be read; the members visited until then stand.
/// What the visitor throws passes through, and a requested stop is thrown too.
/// `relative_path` is the archive's own, as `--include` sees it; by default its file name.
[[nodiscard]] Result<void> read_archive(const std::string& path, const SkipRules& rules, const Limits& limits,
                                        const MemberVisitor& visit, std::string_view relative_path = {});

}  // namespace recount
