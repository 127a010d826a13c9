#include "query/search.hpp"

#include <algorithm>

#include "query/diversity.hpp"
#include "query/reranking.hpp"
#include "query/selection.hpp"
#include "store/keyword_index.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

constexpr std::size_t first_depth = 100;

/// Deep enough for most requests. Asking for up to half of `first_depth` does not change the order.
std::size_t depth_for(const SearchRequest& request) {
    constexpr std::size_t short_hit_chars = 100;
    constexpr std::size_t deepest_start = 100'000;
    const std::size_t hits =
        std::min({hit_limit(request), deepest_start,
                  request.max_chars ? *request.max_chars / short_hit_chars : deepest_start});
    return std::max({first_depth, 2 * hits, request.reranking.candidates});
}

/// Duplicates and short hits can use up a ranking, so it deepens until there is more than was asked for.
SearchAnswer find_hits(Store& store, Scope& scope, const Evidence& evidence, const SearchRequest& request,
                       GenerationId generation) {
    Logits logits;
    for (std::size_t depth = depth_for(request);; depth *= 4) {
        Ranking ranking = rank(scope, evidence, depth);
        if (request.reranking.model != nullptr) {
            rerank(store, request.reranking, evidence.query.text, logits, ranking.best_first);
        }
        if (request.diverse) {
            diversify(store, generation, ranking.best_first);
        }
        SearchAnswer answer = select_hits(store, evidence.query, request, ranking.best_first);
        if (answer.truncated || ranking.is_complete) {
            return answer;
        }
    }
}

}  // namespace

SearchAnswer search(Store& store, const Embedder* embedder, const SearchRequest& request) {
    Query query = parse_query(request.query);
    if (request.prefix) {
        complete_last_word(query);
    }
    const GenerationId generation =
        embedder != nullptr ? find_generation(store, embedder->generation(), request.corpus) : GenerationId{};
    const bool by_meaning =
        request.by != SearchBy::keyword && !query.text.empty() && has_vectors(store, generation);
    // Before the snapshot, since a server may take long to answer.
    const Result<Vector> vector = by_meaning ? embedder->embed_query(query.text) : Vector{};

    const auto snapshot = store.snapshot();
    Scope scope(store, request.filter, request.corpus);
    std::vector<std::string> notes;
    std::optional<VectorSearch> vectors;
    if (by_meaning) {
        const auto scanned = attempt([&] { vectors.emplace(store, generation, require(vector)); });
        if (!scanned && request.by == SearchBy::meaning) {
            throw Failure(scanned.error());
        }
        if (!scanned) {
            notes.push_back("Searched by keyword alone. " + scanned.error().message());
        }
    }
    if (query.is_cut) {
        notes.emplace_back("The query is very long, so only its start was used.");
    }
    if (!is_keyword_index_current(store)) {
        notes.emplace_back(
            "Another release made the keyword index, so some words may be missed until the next "
            "`recount ingest`.");
    }
    const KeywordScores keywords(store, query, request.corpus);
    const Evidence evidence{.query = query,
                            .keywords = keywords,
                            .by_keyword = request.by != SearchBy::meaning,
                            .vectors = vectors ? &*vectors : nullptr};
    SearchAnswer answer = find_hits(store, scope, evidence, request, generation);
    answer.notes = std::move(notes);
    return answer;
}

}  // namespace recount
