#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "pipeline/material_reader.hpp"
#include "pipeline/progress.hpp"
#include "sources/archive.hpp"
#include "sources/walk.hpp"

namespace recount {

/// A file that is new or has changed. There may be millions, so it holds little.
struct PendingFile {
    std::string relative_path;
    FileStamp stamp;
    bool is_known = false;
};

/// What one run met under one root.
class Scan {
public:
    explicit Scan(const Root& scanned) : root(scanned) {}

    void see(std::string_view source) { seen_.insert(std::hash<std::string_view>()(source)); }
    /// Sources are kept as hashes. A collision could only delay a withdrawal.
    [[nodiscard]] bool has_seen(std::string_view source) const {
        return seen_.contains(std::hash<std::string_view>()(source));
    }

    /// The task of reading one of the pending files.
    [[nodiscard]] Task task_for(Store& store, const PendingFile& file) const;

    /// The task of reading a member of the archive that `archive` is the task of.
    [[nodiscard]] Task task_for(Store& store, const Task& archive, const Member& member);

    /// Reports a file as it was, with its members if it is an archive.
    void repeat(Store& store, Material known, MaterialReader& reader);

    const Root& root;
    std::vector<PendingFile> pending;
    std::unordered_set<std::string> archives_read;  ///< The paths of those whose members were all seen.
    // These are unchanged, but a pending file of the same export may explain them, or they it.
    std::vector<PendingFile> unchanged_export_files;
    /// By the name that the parts of an export share.
    std::multimap<std::string, PendingFile> unchanged_archives;

private:
    std::unordered_set<std::size_t> seen_;
};

struct DiscoveryOptions {
    Globs globs;
    bool trusts_known = false;  ///< Whether a file that was ingested once counts as unchanged without a look.
};

/// Walks the root without opening a file. Whatever the scan does not list goes to `reader` at once.
[[nodiscard]] Scan discover(Store& store, const Root& root, const DiscoveryOptions& options,
                            MaterialReader& reader, Progress& progress);

}  // namespace recount
