#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/ids.hpp"
#include "store/corpus.hpp"
#include "store/store.hpp"

namespace recount {

/// None if the store has never used this embedder.
[[nodiscard]] GenerationId find_generation(Store& store, std::string_view name,
                                           Corpus corpus = Corpus::passages);
[[nodiscard]] GenerationId ensure_generation(Store& store, std::string_view name,
                                             Corpus corpus = Corpus::passages);
/// Deletes all other generations of its corpus, and their vectors.
void keep_only_generation(Store& store, GenerationId generation);

/// Whether it has at least so many.
[[nodiscard]] bool has_vectors(Store& store, GenerationId generation, std::int64_t count = 1);

/// Fails with `ErrorCode::unavailable` where `size` is not that of the generation's vectors.
void require_vector_size(Store& store, GenerationId generation, std::size_t size);

// Both run in the caller's transaction.

/// That may be a side transaction, in which this comes first.
/// Vectors have unit length. A chunk that is gone, or has a vector already, is passed over.
/// Fails with `ErrorCode::unavailable` where their size is not the generation's.
void add_vectors(Store& store, GenerationId generation, std::span<const ChunkId> chunks,
                 std::span<const std::vector<float>> vectors);
/// Of every generation.
void remove_vectors(Store& store, std::span<const ChunkId> chunks);

/// What is wrong with the index, as a sentence; empty if nothing is.
[[nodiscard]] std::string check_vector_index(Store& store);

}  // namespace recount
