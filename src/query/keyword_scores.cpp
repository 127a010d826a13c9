#include "query/keyword_scores.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "store/keyword_index.hpp"
#include "store/name_index.hpp"

namespace recount {
namespace {

constexpr float saturation = 1.2F;      // BM25's k1.
constexpr float length_effect = 0.75F;  // BM25's b.

/// A word of a file's name counts as much as one that a chunk of mean length has three times.
constexpr float name_strength = 0.7F;

/// Past this many chunks with one score, the order in which they were stored chooses among them.
constexpr std::size_t max_ties = 5000;

/// Never zero, as FTS5's own is for a word in half of a small store's chunks.
float rarity(std::size_t found, std::int64_t among) {
    const float with = static_cast<float>(found) + 0.5F;
    return std::log((static_cast<float>(among) + 1) / with);
}

float strength(const Posting& posting) {
    const auto count = static_cast<float>(posting.in_text + posting.in_context);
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

/// Sums up the scores of files' names, keyword by keyword.
class NameScores {
public:
    /// `in_chunks` holds a common word down where few names have it.
    void add(const Keyword& keyword, const NamePostings& names, const Postings& in_chunks) {
        float weight = rarity(names.documents.size(), names.indexed);
        if (!in_chunks.chunks.empty()) {
            weight = std::min(weight, rarity(in_chunks.chunks.size(), in_chunks.indexed));
        }
        phrases_ += keyword.is_required ? 1 : 0;
        for (const DocumentId document : names.documents) {
            Sum& sum = sums_[document];
            sum.score += keyword.weight * weight * name_strength;
            sum.phrases += keyword.is_required ? 1 : 0;
        }
    }

    [[nodiscard]] std::vector<NamedDocument> best_first() const {
        std::vector<NamedDocument> named;
        named.reserve(sums_.size());
        for (const auto& [document, sum] : sums_) {
            named.push_back(
                {.document = document, .score = sum.score, .has_phrases = sum.phrases == phrases_});
        }
        std::ranges::stable_sort(named, std::greater{}, &NamedDocument::score);
        return named;
    }

private:
    struct Sum {
        float score = 0;
        int phrases = 0;
    };
    std::map<DocumentId, Sum> sums_;
    int phrases_ = 0;
};

}  // namespace

KeywordScores::KeywordScores(Store& store, const Query& query) {
    NameScores names;
    for (const Keyword& keyword : query.keywords) {
        const Postings postings = find_postings(store, keyword.terms);
        if (!postings.chunks.empty()) {
            scores_ = with_postings(scores_, postings,
                                    keyword.weight * rarity(postings.chunks.size(), postings.indexed));
        }
        names.add(keyword, find_names(store, keyword.terms), postings);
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
    named_ = names.best_first();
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
