#include "sources/archive_reader.hpp"

#include <algorithm>
#include <clocale>
#include <new>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "sources/gzip_stream.hpp"

namespace recount {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} * 1024;

/// libarchive converts names to the thread's locale, and drops those that it has no letters for.
class Utf8Locale {
public:
    Utf8Locale() : previous_(::uselocale(utf8())) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { ::uselocale(previous_); }

private:
    static locale_t utf8() {
        static locale_t locale = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t previous_;
};

/// Many tools write UTF-8 without saying so. Other bytes are in the format's traditional charset.
std::string utf8_name(std::string_view name, ArchiveFormat format) {
    const bool is_ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
    if (is_ascii || decode_text(name) == name) {
        return std::string(name);
    }
    return decode_text(name, format == ArchiveFormat::zip ? "cp437" : "windows-1252");
}

ArchiveEntry::Kind kind_of(archive_entry* entry) {
    if (archive_entry_hardlink_is_set(entry) != 0) {
        return ArchiveEntry::Kind::link;
    }
    switch (archive_entry_filetype(entry)) {
        case AE_IFREG:
            return ArchiveEntry::Kind::file;
        case AE_IFDIR:
            return ArchiveEntry::Kind::folder;
        case AE_IFLNK:
            return ArchiveEntry::Kind::link;
        default:
            return ArchiveEntry::Kind::special;
    }
}

}  // namespace

ArchiveReader::ArchiveReader(ArchiveFormat format)
    : format_(format), buffer_(block_bytes, '\0'), handle_(archive_read_new(), archive_read_free) {
    if (!handle_) {
        throw std::bad_alloc();
    }
    // One format at a time: left to guess, libarchive takes compressed zeros for an empty tar.
    if (format == ArchiveFormat::zip) {
        archive_read_support_format_zip(handle_.get());
    } else if (format == ArchiveFormat::tar) {
        archive_read_support_format_tar(handle_.get());
    } else {
        archive_read_support_filter_zstd(handle_.get());
        archive_read_support_filter_bzip2(handle_.get());
        archive_read_support_filter_xz(handle_.get());
        archive_read_support_format_raw(handle_.get());
        archive_read_support_format_empty(handle_.get());
    }
}

void ArchiveReader::open(const std::string& path) {
    if (format_ == ArchiveFormat::compressed) {
        file_ = std::make_unique<FileStream>(path);
        open(*file_);
    } else if (archive_read_open_filename(handle_.get(), path.c_str(), block_bytes) != ARCHIVE_OK) {
        fail_with("The archive is damaged or incomplete");
    }
}

void ArchiveReader::open(Stream& bytes) {
    if (format_ == ArchiveFormat::compressed && bytes.peek(gzip_magic.size()) == gzip_magic) {
        gzip_ = std::make_unique<GzipStream>(bytes);
    }
    source_ = gzip_ ? gzip_.get() : &bytes;
    const auto pull = [](archive*, void* data, const void** block) -> la_ssize_t {
        auto* self = static_cast<ArchiveReader*>(data);
        try {
            const std::string_view more = self->source_->read();
            *block = more.data();
            return static_cast<la_ssize_t>(more.size());
        } catch (...) {
            self->source_failure_ = std::current_exception();
            return ARCHIVE_FATAL;
        }
    };
    if (archive_read_open(handle_.get(), this, nullptr, pull, nullptr) != ARCHIVE_OK) {
        fail_with("The archive is damaged or incomplete");
    }
}

std::optional<ArchiveEntry> ArchiveReader::next() {
    const Utf8Locale locale;
    for (;;) {
        throw_if_stopped();
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(handle_.get(), &entry);
        if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
            return describe(entry);
        }
        if (status == ARCHIVE_FATAL || source_failure_) {
            fail_with("The archive is damaged or incomplete");
        }
        if (status == ARCHIVE_EOF) {
            if (lost_entries_) {
                fail_with("The archive is damaged, and some of its files could not be found");
            }
            return std::nullopt;
        }
        lost_entries_ = true;  // A broken header, with whole ones perhaps after it.
    }
}

std::string_view ArchiveReader::read() {
    throw_if_stopped();
    if (format_ == ArchiveFormat::compressed) {
        return read_block();
    }
    const la_ssize_t size = archive_read_data(handle_.get(), buffer_.data(), buffer_.size());
    if (size < 0) {
        fail_with("It cannot be unpacked");
    }
    return {buffer_.data(), static_cast<std::size_t>(size)};
}

/// This saves a copy, and loses nothing that came before an error. It cannot fill a sparse file's holes.
std::string_view ArchiveReader::read_block() {
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    if (archive_read_data_block(handle_.get(), &block, &size, &offset) < ARCHIVE_OK) {
        fail_with("The archive is damaged or incomplete");
    }
    return {static_cast<const char*>(block), size};
}

ArchiveEntry ArchiveReader::describe(archive_entry* entry) const {
    const char* name = archive_entry_pathname(entry);
    ArchiveEntry described{.name = utf8_name(name == nullptr ? "" : name, format_),
                           .kind = kind_of(entry),
                           .encrypted = archive_entry_is_encrypted(entry) != 0};
    if (archive_entry_size_is_set(entry) != 0 && archive_entry_size(entry) >= 0) {
        described.size = archive_entry_size(entry);
    }
    constexpr std::int64_t year_10000 = 253'402'300'800;
    if (const std::int64_t seconds = archive_entry_mtime(entry); seconds > 0 && seconds < year_10000) {
        described.modified_ms = seconds * 1000;
    }
    return described;
}

std::string ArchiveReader::cause() const {
    const char* text = archive_error_string(handle_.get());
    return text == nullptr ? "" : fmt::format(" ({})", one_line(decode_text(text)));
}

void ArchiveReader::fail_with(std::string_view problem) const {
    if (source_failure_) {
        std::rethrow_exception(source_failure_);
    }
    fail(ErrorCode::bad_input, fmt::format("{}{}.", problem, cause()), "Download or pack the archive again.");
}

}  // namespace recount
