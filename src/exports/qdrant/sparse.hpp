#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace recount {

using SparseVector = std::map<std::uint32_t, float>;

/// What fastembed's `Qdrant/bm25` makes of a text: BM25's term part, by the hash of each stem. The server
/// supplies the other part.
[[nodiscard]] SparseVector bm25_vector(std::string_view text);

/// As Python's `str.lower`, which is what the readers of a collection apply. Unlike folding, it keeps "ß".
[[nodiscard]] std::string lower_as_python(std::string_view text);

}  // namespace recount
