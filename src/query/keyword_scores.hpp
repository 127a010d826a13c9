#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "query/query.hpp"
#include "store/store.hpp"
#include "store/vector_search.hpp"

namespace recount {

/// The BM25 score of every chunk for one query.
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

private:
    std::vector<ScoredChunk> scores_;                   ///< By key.
    std::optional<std::vector<ChunkId>> with_phrases_;  ///< By key; nothing where the query has none.
};

}  // namespace recount
