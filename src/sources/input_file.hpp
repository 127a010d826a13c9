#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace recount {

/// A file that another program may be writing. In place of its end, it fails with `ErrorCode::temporary` if
/// what it gave is no longer the start of the file. So a log may grow, but a mixture of two texts is never
/// taken for a version.
class InputFile final : public Stream {
public:
    explicit InputFile(std::string path);

private:
    struct Stretch {
        std::size_t size = 0;
        std::size_t hash = 0;
    };

    std::string_view fetch() override;
    std::string_view read_at(std::uint64_t offset, std::size_t size);
    [[nodiscard]] std::int64_t changed_ns() const;
    [[nodiscard]] bool still_has_what_it_gave();

    std::string path_;
    Descriptor file_;
    std::int64_t changed_ns_;  ///< When it was opened.
    std::string buffer_;
    std::uint64_t offset_ = 0;
    std::vector<Stretch> given_;
};

}  // namespace recount
