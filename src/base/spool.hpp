#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace recount {

/// Bytes set aside on disk, in a file that has no name and so ends with the process. Usable from several
/// threads. A fault is thrown as `ErrorCode::store`, since no source is to blame for it.
class Spool {
public:
    struct Place {
        std::uint64_t offset = 0;
        std::size_t size = 0;
    };

    /// The file is made in `folder` when it is first needed.
    explicit Spool(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] Place add(std::string_view bytes);
    [[nodiscard]] std::string read(Place place) const;

private:
    [[nodiscard]] Place reserve(std::size_t size);

    std::filesystem::path folder_;
    std::mutex mutex_;
    Descriptor file_;
    std::uint64_t size_ = 0;
};

}  // namespace recount
