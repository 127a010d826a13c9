#include "sources/archive_format.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "sources/archive.hpp"
#include "sources/gzip_stream.hpp"

namespace recount {
namespace {

using namespace std::string_view_literals;

constexpr std::array compressed_extensions{"gz"sv, "gzip"sv, "zst"sv, "zstd"sv, "bz2"sv, "xz"sv};
constexpr std::array compressed_tar_extensions{"tgz"sv, "tzst"sv, "tbz"sv, "tbz2"sv, "txz"sv};

bool has_at(std::string_view head, std::size_t offset, std::string_view magic) {
    return head.size() >= offset && head.substr(offset).starts_with(magic);
}

bool is_compressed(std::string_view head) {
    const bool zstd = head.starts_with("\x28\xB5\x2F\xFD") || head.starts_with("\x50\x2A\x4D\x18");
    const bool bzip2 = head.starts_with("BZh") && has_at(head, 4, "1AY&SY");
    return zstd || bzip2 || head.starts_with(gzip_magic) || head.starts_with("\xFD\x37zXZ\0"sv);
}

/// Hundreds of formats are zips under an extension of their own, so only a zip without one is in doubt.
bool is_plain_zip(std::string_view name, std::string_view head) {
    if (file_extension(file_stem(name)) == "zip") {  // As in "notes.zip.bak".
        return true;
    }
    constexpr std::size_t first_name_offset = 30;
    const bool is_document = has_at(head, first_name_offset, "mimetype") ||
                             head.contains("[Content_Types].xml") || head.contains("_rels/.rels");
    return file_extension(name).empty() && !is_document;
}

}  // namespace

ArchiveFormat archive_format(std::string_view name, std::string_view head) {
    constexpr std::size_t tar_magic_offset = 257;
    if (is_compressed(head)) {
        return ArchiveFormat::compressed;
    }
    const std::string extension = file_extension(name);
    if (head.starts_with("PK\3\4")) {
        return has_archive_name(name) || is_plain_zip(name, head) ? ArchiveFormat::zip : ArchiveFormat::none;
    }
    if (has_at(head, tar_magic_offset, "ustar\0"sv) || has_at(head, tar_magic_offset, "ustar  \0"sv) ||
        extension == "tar") {
        return ArchiveFormat::tar;
    }
    // It may be empty, or follow a program that unpacks it. If it is no zip at all, the user should hear so.
    return extension == "zip" ? ArchiveFormat::zip : ArchiveFormat::none;
}

std::string decompressed_name(std::string_view name) {
    const std::string extension = file_extension(name);
    if (std::ranges::contains(compressed_tar_extensions, extension)) {
        return std::string(file_stem(name)) + ".tar";
    }
    return std::string(std::ranges::contains(compressed_extensions, extension) ? file_stem(name)
                                                                               : file_name(name));
}

bool has_archive_name(std::string_view name) {
    const std::string extension = file_extension(name);
    return extension == "zip" || extension == "tar" ||
           std::ranges::contains(compressed_extensions, extension) ||
           std::ranges::contains(compressed_tar_extensions, extension);
}

bool is_archive(std::string_view name, std::string_view head) {
    return archive_format(name, head) != ArchiveFormat::none;
}

}  // namespace recount
