#include "query/keyword_scores.hpp"

#include <algorithm>
#include <cmath>

#include "store/keyword_index.hpp"

namespace recount {
namespace {

constexpr float saturation = 1.2F;      // BM25's k1.
constexpr float length_effect = 0.75F;  // BM25's b.
constexpr float context_weight = 1.0F;

/// Past this many chunks with one score, the order in which they were stored chooses among them.
constexpr std::size_t max_ties = 5000;

/// Never zero, as FTS5's own is for a word in half of a small store's chunks.
float rarity(const Postings& postings) {
    const auto found = static_cast<float>(postings.chunks.size());
    return std::log1p((static_cast<float>(postings.indexed) - found + 0.5F) / (found + 0.5F));
}

float strength(const Posting& posting) {
    const float count =
        static_cast<float>(posting.in_text) + (context_weight * static_cast<float>(posting.in_context));
    return count / (count + (saturation * (1 - length_effect + (length_effect * posting.relative_length))));
}

std::vector<ScoredChunk> with_postings(const std::vector<ScoredChunk>& scores, const Postings& postings,
                                       float weight) {
    std::vector<ScoredChunk> sums;
    sums.reserve(scores.size() + postings.chunks.size());
    auto earlier = scores.begin();
    for (const Posting& posting : postings.chunks) {
        while (earlier != scores.end() && earlier->chunk < posting.chunk) {
            sums.push_back(*earlier++);
        }
        const float so_far =
            earlier != scores.end() && earlier->chunk == posting.chunk ? earlier++->score : 0;
        sums.push_back({.chunk = posting.chunk, .score = so_far + (weight * strength(posting))});
    }
    sums.insert(sums.end(), earlier, scores.end());
    return sums;
}

}  // namespace

KeywordScores::KeywordScores(Store& store, const Query& query) {
    for (const Keyword& keyword : query.keywords) {
        const Postings postings = find_postings(store, keyword.terms);
        if (!postings.chunks.empty()) {
            scores_ = with_postings(scores_, postings, keyword.weight * rarity(postings));
        }
        if (keyword.is_required) {
            std::vector<ChunkId> kept;
            for (const Posting& posting : postings.chunks) {
                if (has_phrases(posting.chunk)) {
                    kept.push_back(posting.chunk);
                }
            }
            with_phrases_ = std::move(kept);
        }
    }
}

float KeywordScores::of(ChunkId chunk) const {
    const auto found = std::ranges::lower_bound(scores_, chunk, {}, &ScoredChunk::chunk);
    return found != scores_.end() && found->chunk == chunk ? found->score : 0;
}

bool KeywordScores::has_phrases(ChunkId chunk) const {
    return !with_phrases_ || std::ranges::binary_search(*with_phrases_, chunk);
}

std::vector<ScoredChunk> KeywordScores::nominate(std::size_t count,
                                                 const std::function<bool(ChunkId)>& admits) const {
    std::vector<ScoredChunk> heap = scores_;
    std::ranges::make_heap(heap, {}, &ScoredChunk::score);
    std::vector<ScoredChunk> best;
    while (!heap.empty() && best.size() < count + max_ties) {
        if (best.size() >= count && heap.front().score < best.back().score) {
            break;
        }
        if (admits(heap.front().chunk)) {
            best.push_back(heap.front());
        }
        std::ranges::pop_heap(heap, {}, &ScoredChunk::score);
        heap.pop_back();
    }
    return best;
}

}  // namespace recount
