#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/stream.hpp"
#include "sources/archive_format.hpp"

struct archive;
struct archive_entry;

namespace recount {

struct ArchiveEntry {
    enum class Kind : std::uint8_t { file, folder, link, special };

    std::string name;  ///< Valid UTF-8, but otherwise whatever the archive says.
    Kind kind = Kind::file;
    std::optional<std::uint64_t> size;
    std::optional<std::int64_t> modified_ms;
    bool encrypted = false;
};

/// One level of one archive, through libarchive. Damage is thrown as a Failure with `ErrorCode::bad_input`.
class ArchiveReader {
public:
    explicit ArchiveReader(ArchiveFormat format);
    ArchiveReader(const ArchiveReader&) = delete;
    ArchiveReader& operator=(const ArchiveReader&) = delete;
    ~ArchiveReader() = default;

    /// A file can be read out of order, so entries that are not read cost nothing.
    void open(const std::string& path);
    void open(Stream& bytes);

    /// Moves to the next entry; nothing at the end.
    [[nodiscard]] std::optional<ArchiveEntry> next();
    /// The entry's next bytes, valid until the next call; empty at its end.
    [[nodiscard]] std::string_view read();

private:
    [[nodiscard]] std::string_view read_block();
    [[nodiscard]] ArchiveEntry describe(archive_entry* entry) const;
    [[nodiscard]] std::string cause() const;
    [[noreturn]] void fail_with(std::string_view problem) const;

    ArchiveFormat format_;
    std::unique_ptr<Stream> file_;
    std::unique_ptr<Stream> gzip_;
    Stream* source_ = nullptr;
    std::exception_ptr source_failure_;  ///< Kept here, because it must not unwind through C code.
    bool lost_entries_ = false;
    std::string buffer_;
    std::unique_ptr<archive, int (*)(archive*)> handle_;
};

}  // namespace recount
