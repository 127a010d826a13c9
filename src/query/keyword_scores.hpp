#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "query/query.hpp"
#include "store/keyword_index.hpp"
#include "store/name_index.hpp"
#include "store/scope.hpp"
#include "store/store.hpp"
#include "store/vector_search.hpp"

namespace recount {

/// A file whose name has a keyword.
struct NamedDocument {
    DocumentId document;
    std::vector<std::size_t> keywords;  ///< For `KeywordScores` alone.
    float score = 0;                    ///< Of the name by itself.
    std::size_t phrases = 0;            ///< How many of the quoted ones it has.
};

/// The BM25 score of every chunk, and of every file's name, for one query.
class KeywordScores {
public:
    KeywordScores(Store& store, const Query& query, Corpus corpus);

    /// 0 for a chunk without any keyword.
    [[nodiscard]] float of(ChunkId chunk) const;

    /// Of a chunk of that file, with its name.
    [[nodiscard]] float of(ChunkId chunk, const NamedDocument& named) const;

    /// What the chunk gains if each keyword counts as it does in the best of its neighbours, times `fading`
    /// for each step of the way.
    [[nodiscard]] float lent(ChunkId chunk, std::span<const Neighbour> neighbours, float fading) const;

    /// Whether the chunk has every quoted phrase.
    [[nodiscard]] bool has_phrases(ChunkId chunk) const;

    [[nodiscard]] bool has_phrases(const NamedDocument& named) const { return named.phrases == phrases_; }

    /// The `count` best chunks that `admits` lets through, and those that tie with the last.
    [[nodiscard]] std::vector<ScoredChunk> nominate(std::size_t count,
                                                    const std::function<bool(ChunkId)>& admits) const;

    /// Best first.
    [[nodiscard]] const std::vector<NamedDocument>& named() const { return named_; }

private:
    /// A keyword of the query, with where it is.
    struct Found {
        float weight = 0;      ///< In a chunk.
        float name_score = 0;  ///< In a file's name.
        std::vector<Posting> in_chunks;

        /// From 0, where the chunk lacks it, toward 1.
        [[nodiscard]] float strength_in(ChunkId chunk) const;
    };

    using NamesByKey = std::map<DocumentId, NamedDocument>;

    /// For the last of `found_`.
    void add_names(NamesByKey& named, const Keyword& keyword, const NamePostings& names);
    void keep_only_with(const Postings& phrase);

    std::size_t phrases_ = 0;
    std::vector<Found> found_;
    std::vector<NamedDocument> named_;
    std::vector<ScoredChunk> scores_;                   ///< By key.
    std::optional<std::vector<ChunkId>> with_phrases_;  ///< By key; nothing where the query has none.
};

}  // namespace recount
