#pragma once

#include <string>
#include <string_view>

#include "domain/ids.hpp"
#include "store/store.hpp"

namespace recount {

/// A chunk as the keyword index takes it.
struct IndexTerms {
    std::string context;
    std::string text;
};

/// Needs no store, and is usable from several threads, so that the one writing thread need not do it.
[[nodiscard]] IndexTerms index_terms(std::string_view context, std::string_view text);

// Both run in the caller's transaction.
void add_keywords(Store& store, ChunkId chunk, const IndexTerms& terms);
/// Called while the chunk's row is still there.
void remove_keywords(Store& store, ChunkId chunk);

/// Indexes all chunks again if another version of the analyser made the index. Called before writing.
void refresh_keyword_index(Store& store);

/// What is wrong with the index, as a sentence; empty if nothing is.
[[nodiscard]] std::string check_keyword_index(Store& store);

}  // namespace recount
