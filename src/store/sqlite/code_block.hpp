#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "domain/ids.hpp"

namespace recount {

// The `chunks` column of `code_blocks`.

static_assert(std::endian::native == std::endian::little, "Keys are stored as they lie in memory.");

[[nodiscard]] inline std::size_t count_packed_chunks(std::string_view packed) {
    return packed.size() / sizeof(ChunkId::value);
}

[[nodiscard]] inline ChunkId packed_chunk(std::string_view packed, std::size_t index) {
    ChunkId chunk;
    std::memcpy(&chunk.value, &packed[index * sizeof chunk.value], sizeof chunk.value);
    return chunk;
}

inline void pack_chunk(std::string& packed, ChunkId chunk) {
    packed.append(reinterpret_cast<const char*>(&chunk.value), sizeof chunk.value);
}

}  // namespace recount
