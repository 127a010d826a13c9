#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <string_view>

namespace recount {

/// The number at `offset` of a binary format; zero if it does not lie wholly inside `bytes`.
template <typename Number>
[[nodiscard]] Number little_endian(std::string_view bytes, std::size_t offset) {
    static_assert(std::endian::native == std::endian::little);
    Number number{};
    if (offset <= bytes.size() && sizeof(Number) <= bytes.size() - offset) {
        std::memcpy(&number, bytes.data() + offset, sizeof(Number));
    }
    return number;
}

/// As much of the range as lies inside `bytes`.
[[nodiscard]] inline std::string_view slice(std::string_view bytes, std::size_t offset,
                                            std::size_t size = std::string_view::npos) {
    return offset < bytes.size() ? bytes.substr(offset, size) : std::string_view();
}

}  // namespace recount
