#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Reading a file's structure. Bytes past its end read as nothing, so a damaged file needs no checks.

namespace recount {

enum class ByteOrder : std::uint8_t { big, little };

[[nodiscard]] inline std::string_view slice(std::string_view bytes, std::size_t start,
                                            std::size_t size = std::string_view::npos) {
    return bytes.substr(std::min(start, bytes.size()), size);
}

[[nodiscard]] inline std::size_t number_at(std::string_view bytes, std::size_t start, std::size_t size,
                                           ByteOrder order) {
    const std::string_view digits = slice(bytes, start, size);
    std::size_t number = 0;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        const char digit = digits[order == ByteOrder::big ? i : digits.size() - 1 - i];
        number = (number << 8U) | static_cast<unsigned char>(digit);
    }
    return number;
}

/// The content of the first chunk of this name; empty if there is none.
[[nodiscard]] inline std::string_view webp_chunk(std::string_view file, std::string_view name) {
    for (std::size_t at = 12; at < file.size();) {
        const std::size_t size = number_at(file, at + 4, 4, ByteOrder::little);
        if (slice(file, at, 4) == name) {
            return slice(file, at + 8, size);
        }
        at += 8 + size + (size % 2);
    }
    return {};
}

}  // namespace recount
