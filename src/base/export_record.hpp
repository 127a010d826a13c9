#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace recount {

/// One state in which an export left a file.
struct Written {
    std::string inputs;  ///< A hash of all that it was made from.
    std::string hash;    ///< Of its bytes.
    std::string stamp;   ///< Its size and modification time.

    bool operator==(const Written&) const = default;
};

/// The file in which an exported folder lists what Recount wrote there. Exports go by it to touch nothing
/// else, and an ingest to pass those files over. It holds nothing but paths inside the folder and hashes.
struct ExportRecord {
    static constexpr const char* name = ".recount-export";
    /// Where each file is written before it takes its place.
    static constexpr const char* draft_name = ".recount-export.tmp";

    std::string kind;
    /// A line is added before its file is replaced, so after a crash a path can have several states.
    std::map<std::string, std::vector<Written>, std::less<>> files;

    /// Nothing where the folder has no such file, or one that is no record.
    [[nodiscard]] static std::optional<ExportRecord> read(const Descriptor& folder, const std::string& path);
    [[nodiscard]] static std::string line(std::string_view path, const Written& written);
    [[nodiscard]] std::string text() const;

    bool operator==(const ExportRecord&) const = default;
};

enum class Access : std::uint8_t { reading, writing };

/// Opens a folder once no export is writing it, and for `writing` once no ingest is walking it. The lock
/// lasts as long as the result.
[[nodiscard]] Descriptor lock_export(const std::string& path, Access access);

/// Whether it is relative, and has no step that is empty, "." or "..", and nothing that would break a line.
[[nodiscard]] bool is_inner_path(std::string_view path);

}  // namespace recount
