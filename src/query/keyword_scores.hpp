#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "query/query.hpp"
#include "store/store.hpp"
#include "store/vector_search.hpp"

namespace recount {

/// A file whose name has a keyword.
struct NamedDocument {
    DocumentId document;
    float score = 0;          ///< On the scale of the chunks' scores.
    bool has_phrases = true;  ///< Whether the name has every quoted phrase.
};

/// The BM25 score of every chunk, and of every file's name, for one query.
class KeywordScores {
public:
    KeywordScores(Store& store, const Query& query);

    /// 0 for a chunk without any keyword.
    [[nodiscard]] float of(ChunkId chunk) const;

    /// Whether the chunk has every quoted phrase.
    [[nodiscard]] bool has_phrases(ChunkId chunk) const;

    /// The `count` best chunks that `admits` lets through, and those that tie with the last.
    [[nodiscard]] std::vector<ScoredChunk> nominate(std::size_t count,
                                                    const std::function<bool(ChunkId)>& admits) const;

    /// Best first.
    [[nodiscard]] const std::vector<NamedDocument>& named() const { return named_; }

private:
    std::vector<NamedDocument> named_;
    std::vector<ScoredChunk> scores_;                   ///< By key.
    std::optional<std::vector<ChunkId>> with_phrases_;  ///< By key; nothing where the query has none.
};

}  // namespace recount
