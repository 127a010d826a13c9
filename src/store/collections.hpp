#pragma once

#include <string>
#include <vector>

#include "domain/passage.hpp"
#include "store/documents.hpp"

// What an export to a vector collection needs of the store. What was sent is recorded in the collection
// alone.

namespace recount {

/// Tells this store's points from others. It is made at random when first asked for.
[[nodiscard]] std::string store_mark(Store& store);

struct PassageToSend {
    PassageKey key;
    ChunkId chunk;
};

/// Those of the current representation that search finds by meaning, in order.
[[nodiscard]] std::vector<PassageToSend> passages_to_send(Store& store, const StoredDocument& stored);

/// The case-folded keys of the metadata that most documents have.
[[nodiscard]] std::vector<std::string> commonest_field_keys(Store& store, std::size_t most);

struct CurrentVersion {
    Digest hash;
    Time recorded;
};

[[nodiscard]] CurrentVersion current_version(Store& store, const StoredDocument& stored);

/// 0 until it has a vector.
[[nodiscard]] std::size_t dimensions_of(Store& store, GenerationId generation);

}  // namespace recount
