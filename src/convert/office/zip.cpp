#include "convert/office/zip.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include <zlib.h>

#include "base/text.hpp"
#include "convert/little_endian.hpp"

namespace recount::office {
namespace {

constexpr std::uint32_t in_zip64_field = 0xFFFF'FFFF;
constexpr std::size_t record_bytes = 46;
constexpr std::size_t block_bytes = std::size_t{32} * 1024;
constexpr std::uint16_t stored = 0;

constexpr auto u16 = little_endian<std::uint16_t>;
constexpr auto u32 = little_endian<std::uint32_t>;
constexpr auto u64 = little_endian<std::uint64_t>;

std::string key_of(std::string_view name) {
    std::string key = ascii_lower(name);
    std::ranges::replace(key, '\\', '/');
    return key.starts_with('/') ? key.substr(1) : key;
}

std::string_view directory_of(std::string_view bytes) {
    constexpr std::size_t locator_bytes = 20;
    const std::size_t end = bytes.rfind("PK\5\6");
    if (end == std::string_view::npos) {
        return {};
    }
    if (end >= locator_bytes && bytes.substr(end - locator_bytes).starts_with("PK\6\7")) {
        return slice(bytes, u64(slice(bytes, u64(bytes, end - locator_bytes + 8)), 48));
    }
    return slice(bytes, u32(bytes, end + 16));
}

std::string_view zip64_field(std::string_view extra) {
    while (!extra.empty() && u16(extra, 0) != 1) {
        extra = slice(extra, 4 + u16(extra, 2));
    }
    return slice(extra, 4);
}

Zip::Entry read_entry(std::string_view record, std::string_view bytes) {
    std::string_view wide = zip64_field(slice(record, record_bytes + u16(record, 28), u16(record, 30)));
    const auto number = [&](std::size_t offset) -> std::uint64_t {
        const std::uint32_t narrow = u32(record, offset);
        return narrow == in_zip64_field ? u64(std::exchange(wide, slice(wide, 8)), 0) : narrow;
    };
    number(24);  // The unpacked size comes first, and is not trusted.
    const std::uint64_t packed_size = number(20);
    const std::string_view local = slice(bytes, number(42));
    return {.packed = slice(local, 30 + u16(local, 26) + u16(local, 28), packed_size),
            .method = u16(record, 10),
            .checksum = u32(record, 16),
            .is_encrypted = (u16(record, 8) & 1U) != 0};
}

}  // namespace

Zip::Zip(std::string_view bytes) {
    for (std::string_view rest = directory_of(bytes); rest.starts_with("PK\1\2");
         rest = slice(rest, record_bytes + u16(rest, 28) + u16(rest, 30) + u16(rest, 32))) {
        entries_.try_emplace(key_of(slice(rest, record_bytes, u16(rest, 28))), read_entry(rest, bytes));
    }
    if (entries_.empty()) {
        fail(ErrorCode::bad_input, "The file is damaged or incomplete: its list of contents is missing.",
             "Download or save it again.");
    }
}

const Zip::Entry* Zip::find(std::string_view name) const {
    const auto found = entries_.find(key_of(name));
    return found == entries_.end() ? nullptr : &found->second;
}

ZipStream::ZipStream(const Zip::Entry& entry, Budget& budget) : entry_(entry), budget_(budget) {
    // Else a file could name one small member without end.
    budget_.spend(std::max<std::size_t>(entry.packed.size(), 2048));
    if (entry.method != stored) {
        zlib_ = std::make_unique<z_stream>();
        buffer_.resize(block_bytes);
        if (inflateInit2(zlib_.get(), -MAX_WBITS) != Z_OK) {
            throw std::bad_alloc();
        }
    }
}

ZipStream::~ZipStream() {
    if (zlib_) {
        inflateEnd(zlib_.get());
    }
}

std::string_view ZipStream::inflate_more() {
    z_stream& zlib = *zlib_;
    zlib.next_in = reinterpret_cast<const Bytef*>(entry_.packed.data());
    zlib.avail_in = std::min<std::size_t>(entry_.packed.size(), UINT32_MAX);
    zlib.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    zlib.avail_out = buffer_.size();
    const std::size_t offered = zlib.avail_in;
    inflate(&zlib, Z_NO_FLUSH);  // After a fault it gives no more, and the checksum tells.
    entry_.packed.remove_prefix(offered - zlib.avail_in);
    budget_.spend(buffer_.size() - zlib.avail_out);
    return {buffer_.data(), buffer_.size() - zlib.avail_out};
}

std::string_view ZipStream::fetch() {
    const std::string_view bytes = zlib_ ? inflate_more() : std::exchange(entry_.packed, {});
    if (bytes.empty()) {
        is_damaged_ = checksum_ != entry_.checksum;
    } else {
        checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    }
    return bytes;
}

}  // namespace recount::office
