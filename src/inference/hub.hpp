#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "inference/embedder.hpp"

namespace recount {

/// Whether `name` has the form "owner/model".
[[nodiscard]] bool is_hub_name(std::string_view name);

/// One model in the Hugging Face cache, laid out as the hub's own clients do, so that they share it:
/// `blobs/CHECKSUM`, links to those under `snapshots/COMMIT/`, and the current commit in `refs/main`.
class HubModel {
public:
    explicit HubModel(std::string name);

    /// The folder with the files that are here so far.
    [[nodiscard]] std::optional<std::filesystem::path> snapshot() const;

    /// Downloads `file` into the snapshot unless it is there. False where the model has no such file.
    /// Throws a Failure, and then leaves no part of the file behind.
    bool fetch(std::string_view file, const DownloadProgress& progress) const;

private:
    [[nodiscard]] std::string commit() const;
    [[nodiscard]] bool has(std::string_view file) const;
    [[nodiscard]] Descriptor lock() const;

    std::string name_;
    std::filesystem::path folder_;
};

/// A file's SHA-256 in hex. A large file in the cache is named by it, and so is not read.
[[nodiscard]] std::string file_checksum(const std::filesystem::path& file);

}  // namespace recount
