#include "picture_worker/orientation.hpp"

#include "picture_worker/bytes.hpp"

namespace recount {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view exif_label = "Exif\0\0"sv;

std::string_view exif_of_jpeg(std::string_view file) {
    for (std::size_t at = 2; slice(file, at, 1) == "\xFF" && slice(file, at + 1, 1) != "\xDA";) {
        const std::size_t size = number_at(file, at + 2, 2, ByteOrder::big);
        if (slice(file, at + 1, 1) == "\xE1" && slice(file, at + 4).starts_with(exif_label)) {
            return slice(file, at + 4, size);
        }
        at += 2 + size;
    }
    return {};
}

std::string_view exif_of_png(std::string_view file) {
    for (std::size_t at = 8; at < file.size();) {
        const std::size_t size = number_at(file, at, 4, ByteOrder::big);
        if (slice(file, at + 4, 4) == "eXIf") {
            return slice(file, at + 8, size);
        }
        at += 12 + size;
    }
    return {};
}

std::string_view exif_of(std::string_view file) {
    if (file.starts_with("\xFF\xD8")) {
        return exif_of_jpeg(file);
    }
    if (file.starts_with("\x89PNG")) {
        return exif_of_png(file);
    }
    return file.starts_with("RIFF") ? webp_chunk(file, "EXIF") : "";
}

}  // namespace

int exif_orientation(std::string_view file) {
    constexpr std::size_t orientation_tag = 0x0112;
    constexpr std::size_t entry_bytes = 12;
    std::string_view exif = exif_of(file);
    exif.remove_prefix(exif.starts_with(exif_label) ? exif_label.size() : 0);
    const ByteOrder order = exif.starts_with("II") ? ByteOrder::little : ByteOrder::big;
    const std::size_t directory = number_at(exif, 4, 4, order);
    const std::size_t entries = number_at(exif, directory, 2, order);
    for (std::size_t i = 0; i < entries; ++i) {
        const std::size_t entry = directory + 2 + (i * entry_bytes);
        if (number_at(exif, entry, 2, order) == orientation_tag) {
            const std::size_t value = number_at(exif, entry + 8, 2, order);
            return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
        }
    }
    return 1;
}

}  // namespace recount
