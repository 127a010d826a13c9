#pragma once

#include <vector>

#include "query/keyword_scores.hpp"
#include "query/query.hpp"
#include "store/scope.hpp"
#include "store/vector_search.hpp"

namespace recount {

struct Ranked {
    Occurrence occurrence;
    float score = 0;
};

struct Ranking {
    std::vector<Ranked> best_first;
    bool is_complete = true;  ///< Whether a greater depth would add nothing.
};

/// What a ranking goes by.
struct Evidence {
    const Query& query;
    const KeywordScores& keywords;
    bool by_keyword = true;  ///< Otherwise `keywords` only holds results to the quoted phrases.
    const VectorSearch* vectors = nullptr;  ///< Null where meaning has no say.
};

/// Ranks the `depth` best chunks in scope by keyword, by their file's name and by meaning, all together.
[[nodiscard]] Ranking rank(Scope& scope, const Evidence& evidence, std::size_t depth);

}  // namespace recount
