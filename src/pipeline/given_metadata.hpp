#pragma once

#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "domain/material.hpp"
#include "pipeline/root.hpp"

namespace recount {

/// `--meta` and `--meta-file`. Usable from several threads.
class GivenMetadata {
public:
    GivenMetadata() = default;
    /// `pairs` are "KEY=VALUE"; a repeated key makes a list. `file` may be empty.
    GivenMetadata(std::span<const std::string> pairs, const std::string& file, const Config& config);

    /// A row of the file is for each material whose path ends in that row's, at a slash. It wins over the
    /// pairs.
    [[nodiscard]] Metadata for_material(const Material& material);

    /// A sentence on the rows of the file that matched no material; empty if all did.
    [[nodiscard]] std::string unmatched_note() const;

private:
    void read_file_rows(const std::string& file, const Config& config);

    Metadata common_;
    std::map<std::string, Metadata, std::less<>> by_path_;
    std::mutex mutex_;
    std::set<std::string, std::less<>> matched_;
};

}  // namespace recount
