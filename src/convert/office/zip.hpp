#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/stream.hpp"
#include "convert/office/budget.hpp"

struct z_stream_s;

namespace recount::office {

/// A zip in memory whose members are read by name, in any order, which libarchive cannot do.
class Zip {
public:
    static constexpr std::string_view magic = "PK\3\4";

    struct Entry {
        std::string_view packed;
        std::uint16_t method = 0;
        std::uint32_t checksum = 0;
        bool is_encrypted = false;
    };

    /// The caller keeps `bytes` alive. Fails with `ErrorCode::bad_input` if they have no directory.
    explicit Zip(std::string_view bytes);

    /// Letter case does not matter. Null if there is no such member.
    [[nodiscard]] const Entry* find(std::string_view name) const;

private:
    std::map<std::string, Entry> entries_;
};

/// A member's bytes, as far as they can be unpacked.
class ZipStream final : public Stream {
public:
    ZipStream(const Zip::Entry& entry, Budget& budget);
    ~ZipStream() override;

    /// Whether the bytes ended early, or do not match their checksum.
    [[nodiscard]] bool is_damaged() const { return is_damaged_; }

private:
    std::string_view fetch() override;
    std::string_view inflate_more();

    Zip::Entry entry_;
    Budget& budget_;
    std::unique_ptr<z_stream_s> zlib_;
    std::string buffer_;
    std::uint32_t checksum_ = 0;
    bool is_damaged_ = false;
};

}  // namespace recount::office
