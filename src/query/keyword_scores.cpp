#include "query/keyword_scores.hpp"

#include <algorithm>
#include <cmath>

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
    const auto count = static_cast<float>(posting.count);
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

void leave_out(Postings& postings, const Postings& others) {
    std::erase_if(postings.chunks, [&](const Posting& posting) {
        return std::ranges::binary_search(others.chunks, posting.chunk, {}, &Posting::chunk);
    });
}

}  // namespace

KeywordScores::KeywordScores(Store& store, const Query& query, Corpus corpus) {
    NamesByKey named;
    for (const Keyword& keyword : query.keywords) {
        Postings postings = find_postings(store, keyword.terms, corpus, keyword.is_prefix());
        float weight = 0;
        if (!postings.chunks.empty()) {
            weight = keyword.weight * rarity(postings.chunks.size(), postings.indexed);
            if (keyword.is_prefix()) {
                // Else a finished last word would count twice.
                leave_out(postings, find_postings(store, std::span(&keyword.typed, 1), corpus));
            }
            scores_ = with_postings(scores_, postings, weight);
        }
        if (keyword.is_required) {
            keep_only_with(postings);
        }
        found_.push_back({.weight = weight, .in_chunks = std::move(postings.chunks)});
        if (corpus == Corpus::passages && !keyword.is_prefix()) {
            add_names(named, keyword, find_names(store, keyword.terms));
        }
    }
    for (auto& [key, document] : named) {
        named_.push_back(std::move(document));
    }
    std::ranges::stable_sort(named_, std::greater{}, &NamedDocument::score);
}

void KeywordScores::keep_only_with(const Postings& phrase) {
    std::vector<ChunkId> kept;
    for (const Posting& posting : phrase.chunks) {
        if (has_phrases(posting.chunk)) {
            kept.push_back(posting.chunk);
        }
    }
    with_phrases_ = std::move(kept);
    ++phrases_;
}

void KeywordScores::add_names(NamesByKey& named, const Keyword& keyword, const NamePostings& names) {
    Found& found = found_.back();
    // A word counts for little if it is common either in names, as "md" is, or in text.
    const float weight = keyword.weight * rarity(names.documents.size(), names.indexed);
    found.name_score = name_strength * (found.in_chunks.empty() ? weight : std::min(weight, found.weight));
    for (const DocumentId key : names.documents) {
        NamedDocument& document = named[key];
        document.document = key;
        document.keywords.push_back(found_.size() - 1);
        document.score += found.name_score;
        document.phrases += keyword.is_required ? 1 : 0;
    }
}

float KeywordScores::Found::strength_in(ChunkId chunk) const {
    const auto posting = std::ranges::lower_bound(in_chunks, chunk, {}, &Posting::chunk);
    return posting != in_chunks.end() && posting->chunk == chunk ? strength(*posting) : 0;
}

float KeywordScores::of(ChunkId chunk, const NamedDocument& named) const {
    float score = of(chunk);
    for (const std::size_t index : named.keywords) {
        // A name often repeats the title. It adds only where the chunk leaves room, as one more mention
        // would.
        score += found_[index].name_score * (1 - found_[index].strength_in(chunk));
    }
    return score;
}

float KeywordScores::lent(ChunkId chunk, std::span<const Neighbour> neighbours, float fading) const {
    float gain = 0;
    for (const Found& found : found_) {
        const float own = found.strength_in(chunk);
        float best = own;
        for (const Neighbour& neighbour : neighbours) {
            const auto share = static_cast<float>(std::pow(fading, neighbour.distance));
            best = std::max(best, share * found.strength_in(neighbour.chunk));
        }
        gain += found.weight * (best - own);
    }
    return gain;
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
