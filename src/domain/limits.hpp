#pragma once

#include <cstddef>
#include <cstdint>

namespace recount {

/// Bounds on input, set well above real use. Each is a setting under `limits`.
struct Limits {
    std::size_t whole_file_bytes = std::size_t{256} << 20U;  ///< Of a format that cannot be streamed.
    std::size_t record_bytes = std::size_t{128} << 20U;      ///< Of one line, row, message or record.
    int archive_depth = 8;                                   ///< Archives inside archives.
    std::uint64_t archive_members = 5'000'000;               ///< In one file, nested ones included.
    std::uint64_t expansion_ratio =
        300;  ///< Unpacked bytes for each packed one, once past `expansion_floor`.
    std::uint64_t expansion_floor = std::uint64_t{256} << 20U;
    std::int64_t pdf_seconds = 120;  ///< Of waiting for the PDF worker, for one file.
    std::size_t pdf_memory_bytes = std::size_t{1024} << 20U;  ///< Of one PDF worker.
};

}  // namespace recount
