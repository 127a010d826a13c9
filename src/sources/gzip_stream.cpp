#include "sources/gzip_stream.hpp"

#include <new>

#include <fmt/format.h>
#include <zlib.h>

#include "base/error.hpp"
#include "base/stop.hpp"

namespace recount {
namespace {

constexpr int gzip_window_bits = MAX_WBITS + 16;

[[noreturn]] void fail_as_damaged(const char* cause) {
    fail(ErrorCode::bad_input, fmt::format("The archive is damaged or incomplete ({}).", cause),
         "Download or pack the archive again.");
}

}  // namespace

GzipStream::GzipStream(Stream& packed)
    : packed_(packed), zlib_(std::make_unique<z_stream>()), buffer_(std::size_t{64} * 1024, '\0') {
    if (inflateInit2(zlib_.get(), gzip_window_bits) != Z_OK) {
        throw std::bad_alloc();
    }
}

GzipStream::~GzipStream() {
    inflateEnd(zlib_.get());
}

std::string_view GzipStream::fetch() {
    z_stream& zlib = *zlib_;
    zlib.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    zlib.avail_out = buffer_.size();
    while (zlib.avail_out == buffer_.size()) {
        throw_if_stopped();
        if (zlib.avail_in == 0) {
            const std::string_view more = packed_.read();
            zlib.next_in = reinterpret_cast<const Bytef*>(more.data());
            zlib.avail_in = more.size();
        }
        if (between_parts_ && !start_next_part()) {
            break;
        }
        const int status = inflate(&zlib, Z_NO_FLUSH);
        between_parts_ = status == Z_STREAM_END;
        if (status != Z_OK && status != Z_STREAM_END) {
            fail_as_damaged(zlib.msg == nullptr ? "it ends early" : zlib.msg);
        }
    }
    return {buffer_.data(), buffer_.size() - zlib.avail_out};
}

/// A file may be several gzip files end to end. Anything else after one is padding, as gzip also takes it.
bool GzipStream::start_next_part() {
    if (zlib_->avail_in == 0 || *zlib_->next_in != gzip_magic.front()) {
        return false;
    }
    return inflateReset(zlib_.get()) == Z_OK;
}

}  // namespace recount
