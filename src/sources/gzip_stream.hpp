#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/stream.hpp"

struct z_stream_s;

namespace recount {

inline constexpr std::string_view gzip_magic = "\x1F\x8B\x08";

/// Unpacks gzip with zlib, because libarchive ignores the checksum and would pass damaged text as good.
class GzipStream final : public Stream {
public:
    explicit GzipStream(Stream& packed);
    ~GzipStream() override;

private:
    std::string_view fetch() override;
    bool start_next_part();

    Stream& packed_;
    std::unique_ptr<z_stream_s> zlib_;
    std::string buffer_;
    bool between_parts_ = true;
};

}  // namespace recount
