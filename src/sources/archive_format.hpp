#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace recount {

/// `compressed` is one nameless file under gzip, zstd, bzip2 or xz.
enum class ArchiveFormat : std::uint8_t { none, zip, tar, compressed };

/// How much of a file `archive_format` looks at.
inline constexpr std::size_t archive_head_bytes = 8192;

[[nodiscard]] ArchiveFormat archive_format(std::string_view name, std::string_view head);

/// "notes.md" for "notes.md.gz", and "notes.tar" for "notes.tgz".
[[nodiscard]] std::string decompressed_name(std::string_view name);

}  // namespace recount
