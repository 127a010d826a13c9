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

/// A chunk as the keyword index takes it.
struct IndexTerms {
    std::string context;
    std::string text;
    std::size_t length = 0;  ///< How many terms that is.
};

/// Needs no store, and is usable from several threads, so that the one writing thread need not do it.
[[nodiscard]] IndexTerms index_terms(std::string_view context, std::string_view text);

// Both run in the caller's transaction.
void add_keywords(Store& store, ChunkId chunk, const IndexTerms& terms, Corpus corpus = Corpus::passages);
/// Called while the chunks' rows are still there. `chunks` is a JSON array of their keys.
void remove_keywords(Store& store, std::string_view chunks);

/// Indexes all chunks and names again if another version of the analyser made the index. Called before
/// writing.
void refresh_keyword_index(Store& store);
void rebuild_keyword_index(Store& store);

/// What is wrong with the index, as a sentence; empty if nothing is.
[[nodiscard]] std::string check_keyword_index(Store& store);

/// False where another version of the analyser made the index, so that it may miss some words.
[[nodiscard]] bool is_keyword_index_current(Store& store);

/// How often one chunk has a term or phrase.
struct Posting {
    ChunkId chunk;
    float relative_length = 1;  ///< The chunk's length over the mean, to within 6%.
    std::uint32_t count = 0;
};

struct Postings {
    std::vector<Posting> chunks;  ///< By key.
    std::int64_t indexed = 0;     ///< How many chunks there are in all; 0 where none was found.
};

/// The chunks that have these terms in a row. They may have no live passage.
[[nodiscard]] Postings find_postings(Store& store, std::span<const std::string> phrase,
                                     Corpus corpus = Corpus::passages, bool is_prefix = false);

}  // namespace recount
