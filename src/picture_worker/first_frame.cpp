#include "picture_worker/first_frame.hpp"

#include "picture_worker/bytes.hpp"

namespace recount {
namespace {

using namespace std::string_literals;

/// Where the first image of a GIF file ends.
std::size_t end_of_image(std::string_view file) {
    const auto byte_at = [&](std::size_t at) { return number_at(file, at, 1, ByteOrder::little); };
    const auto palette_bytes = [](std::size_t flags) {
        return (flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0;
    };
    std::size_t at = 13 + palette_bytes(byte_at(10));
    for (bool is_image = false; !is_image && at < file.size(); ++at) {
        is_image = file[at] == ',';  // Else it is an extension.
        at += is_image ? 11 + palette_bytes(byte_at(at + 9)) : 2;
        while (byte_at(at) != 0) {
            at += 1 + byte_at(at);
        }
    }
    return at;
}

std::string riff_chunk(std::string name, const std::string& content) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        name += static_cast<char>(content.size() >> shift);
    }
    return name + content;
}

/// `frame` has its place, size and duration in 16 bytes, and then the chunks of a still picture.
std::string still_webp(std::string_view frame) {
    const std::string header = "\x10\0\0\0"s + std::string(slice(frame, 6, 6));  // It may be transparent.
    return riff_chunk("RIFF", "WEBP" + riff_chunk("VP8X", header) + std::string(slice(frame, 16)));
}

}  // namespace

std::string first_frame(std::string file) {
    if (file.starts_with("GIF8")) {
        return file.substr(0, end_of_image(file)) + ';';
    }
    const std::string_view frame = file.starts_with("RIFF") ? webp_chunk(file, "ANMF") : "";
    return frame.empty() ? std::move(file) : still_webp(frame);
}

}  // namespace recount
