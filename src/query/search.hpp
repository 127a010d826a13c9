#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"
#include "domain/filter.hpp"
#include "domain/passage.hpp"
#include "inference/embedder.hpp"
#include "store/corpus.hpp"
#include "store/store.hpp"

namespace recount {

enum class SearchBy : std::uint8_t { hybrid, keyword, meaning };

constexpr auto names_of(SearchBy /*unused*/) {
    return std::to_array<std::string_view>({"hybrid", "keyword", "meaning"});
}

class Reranker;

struct Reranking {
    const Reranker* model = nullptr;  ///< Null leaves the order as it is.
    std::size_t candidates = 0;
};

struct SearchRequest {
    std::string query;
    Corpus corpus = Corpus::passages;
    SearchBy by = SearchBy::hybrid;
    std::optional<std::size_t> k;          ///< Without it: 10, or as many as `max_chars` holds.
    std::optional<std::size_t> max_chars;  ///< Of all hits' text together, in code points.
    bool diverse = false;
    bool prefix = false;  ///< Whether the query's last word may be unfinished.
    Filter filter;
    Reranking reranking;
};

struct Hit {
    Passage passage;
    double score = 0;
    std::vector<Span> matches;        ///< Where the query's words are in its text.
    std::optional<CitedClaim> claim;  ///< In a search of claims, in place of the passage.
    OccurrenceId occurrence;          ///< Of that claim.

    [[nodiscard]] const std::string& text() const { return claim ? claim->claim.text : passage.text; }
};

struct SearchAnswer {
    std::vector<Hit> hits;
    bool truncated = false;          ///< Whether there are more.
    std::vector<std::string> notes;  ///< What the user should know of how it was answered, as sentences.
};

/// Without an embedder or its vectors, a hybrid search is by keyword, and one by meaning finds nothing.
[[nodiscard]] SearchAnswer search(Store& store, const Embedder* embedder, const SearchRequest& request);

}  // namespace recount
