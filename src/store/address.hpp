#pragma once

#include <filesystem>
#include <string>

namespace recount {

/// Where a store is: in a folder, or in a PostgreSQL database.
class StoreAddress {
public:
    StoreAddress() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): a folder is an address.
    StoreAddress(std::filesystem::path folder) : name_(folder), folder_(std::move(folder)) {}

    /// As the user gives it. Fails with `ErrorCode::usage`, in words that hold no password.
    [[nodiscard]] static StoreAddress parse(const std::string& given);

    /// For people. It has no password.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// For what this host keeps to itself: reports of progress, uploads and scratch files.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Where its settings are read from, unless another file is named; empty if it has no such place.
    [[nodiscard]] std::filesystem::path settings_file() const;

    /// For this layer alone. Empty for a folder.
    [[nodiscard]] const std::string& url() const { return url_; }

private:
    std::string name_;
    std::filesystem::path folder_;
    std::string url_;
};

}  // namespace recount
