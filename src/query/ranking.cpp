#include "query/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace recount {
namespace {

/// Of a hybrid score; the rest is meaning's.
constexpr float keyword_share = 0.4F;

// An answer seldom repeats the words of the question before it. So in a conversation, a passage makes up this
// share of what it lacks of a better one next to it, and that share again of one a step further away.
constexpr float neighbour_pull = 2.0F / 3;
constexpr std::size_t neighbour_reach = 2;
/// One result in this many pulls its neighbours up; those of the rest would not reach the top.
constexpr std::size_t depth_per_puller = 4;
/// The words of a question are often spread over several turns. Those that only a neighbour has count this
/// much, and less by `neighbour_pull` for each step.
constexpr float lent_share = 0.6F;

/// People tell of themselves. Where the query names one who speaks in a conversation, a passage of the others
/// keeps this share of its score.
constexpr float others_share = 0.8F;

struct Candidate {
    Occurrence occurrence;
    float words = 0;
    std::optional<float> meaning;  ///< Nothing where it has no vector.
    float lift = 0;                ///< From a neighbour.
    bool is_by_others = false;     ///< Than a speaker of its document whom the query names.
    std::optional<std::vector<Neighbour>> neighbours;  ///< Nothing until they are asked for.
};

class Ranker {
public:
    Ranker(Scope& scope, const Evidence& evidence, std::size_t depth)
        : scope_(scope), evidence_(evidence), depth_(depth) {}

    Ranking run() && {
        if (evidence_.by_keyword) {
            add_nominees(
                evidence_.keywords.nominate(depth_, [this](ChunkId chunk) { return admits(chunk); }));
            add_by_name();
        }
        if (evidence_.vectors != nullptr) {
            add_nominees(
                evidence_.vectors->nominate(depth_, [this](ChunkId chunk) { return admits(chunk); }));
        }
        find_best();
        follow_conversations();
        mark_other_speakers();
        return {.best_first = in_order(), .is_complete = is_complete_};
    }

private:
    [[nodiscard]] bool admits(ChunkId chunk) const {
        return evidence_.keywords.has_phrases(chunk) && scope_.admits(chunk);
    }

    Candidate* add(ChunkId chunk) {
        if (const auto known = pool_.find(chunk); known != pool_.end()) {
            return &known->second;
        }
        auto occurrence = scope_.occurrence(chunk);
        if (!occurrence) {
            return nullptr;
        }
        const VectorSearch* vectors = evidence_.vectors;
        return &(pool_[chunk] = {.occurrence = std::move(*occurrence),
                                 .words = evidence_.by_keyword ? evidence_.keywords.of(chunk) : 0,
                                 .meaning = vectors != nullptr ? vectors->similarity(chunk) : std::nullopt});
    }

    void add_nominees(const std::vector<ScoredChunk>& nominees) {
        is_complete_ = is_complete_ && nominees.size() < depth_;
        for (const ScoredChunk& nominee : nominees) {
            add(nominee.chunk);
        }
    }

    /// The best names count, and those of the files that were found by their text.
    void add_by_name() {
        std::set<DocumentId> found;
        for (const auto& [chunk, candidate] : pool_) {
            found.insert(candidate.occurrence.document);
        }
        std::size_t lifted = 0;
        for (const NamedDocument& named : evidence_.keywords.named()) {
            if (lifted < depth_ || found.contains(named.document)) {
                lifted += lift_by_name(named) ? 1 : 0;
            }
        }
        is_complete_ = is_complete_ && lifted < depth_;
    }

    /// A name lifts one passage of its file: the best, or else the first. False where none is in scope.
    bool lift_by_name(const NamedDocument& named) {
        const KeywordScores& keywords = evidence_.keywords;
        std::vector<ChunkId> chunks = scope_.chunks_of(named.document);
        std::erase_if(chunks, [&](ChunkId chunk) {
            return !keywords.has_phrases(named) && !keywords.has_phrases(chunk);
        });
        if (chunks.empty()) {
            return false;
        }
        const ChunkId best =
            std::ranges::max(chunks, {}, [&](ChunkId chunk) { return keywords.of(chunk, named); });
        const float words = keywords.of(best, named);
        // Of several copies, the one with the best name is cited.
        if (Candidate* candidate = add(best); candidate != nullptr && words > candidate->words) {
            candidate->words = words;
            candidate->occurrence = scope_.occurrence(best, named.document).value_or(candidate->occurrence);
        }
        return true;
    }

    /// At most 1.
    [[nodiscard]] float own_score(const Candidate& candidate) const {
        const float words = best_words_ > 0 ? candidate.words / best_words_ : 0;
        if (evidence_.vectors == nullptr) {
            return words;
        }
        // One that waits for its vector is taken to do as well by meaning as by keyword.
        const float meaning = candidate.meaning.value_or(words * best_meaning_);
        return evidence_.by_keyword ? (keyword_share * words) + ((1 - keyword_share) * meaning) : meaning;
    }

    void find_best() {
        for (const auto& [chunk, candidate] : pool_) {
            best_words_ = std::max(best_words_, candidate.words);
            best_meaning_ = std::max(best_meaning_, candidate.meaning.value_or(0));
        }
    }

    void follow_conversations() {
        std::vector<Ranked> pullers = in_order();
        pullers.resize(std::min(pullers.size(), depth_ / depth_per_puller));
        for (const Ranked& puller : pullers) {
            add_neighbours(pool_.at(puller.occurrence.chunk));
        }
        find_best();
        for (const Ranked& puller : pullers) {
            pull_neighbours(pool_.at(puller.occurrence.chunk));
        }
    }

    /// The first time, they also lend it the keywords that it lacks.
    const std::vector<Neighbour>& neighbours_of(Candidate& candidate) {
        if (!candidate.neighbours) {
            candidate.neighbours = scope_.conversation_around(candidate.occurrence, neighbour_reach);
            if (evidence_.by_keyword) {
                candidate.words +=
                    lent_share * evidence_.keywords.lent(candidate.occurrence.chunk, *candidate.neighbours,
                                                         neighbour_pull);
            }
        }
        return *candidate.neighbours;
    }

    void add_neighbours(Candidate& puller) {
        for (const Neighbour& neighbour : neighbours_of(puller)) {
            // Without vectors, a result always has a word of the query.
            const bool is_result = evidence_.vectors != nullptr || evidence_.keywords.of(neighbour.chunk) > 0;
            if (Candidate* candidate =
                    is_result && admits(neighbour.chunk) ? add(neighbour.chunk) : nullptr) {
                neighbours_of(*candidate);
            }
        }
    }

    void pull_neighbours(Candidate& puller) {
        for (const Neighbour& neighbour : neighbours_of(puller)) {
            if (const auto known = pool_.find(neighbour.chunk); known != pool_.end()) {
                Candidate& candidate = known->second;
                const auto pull = static_cast<float>(std::pow(neighbour_pull, neighbour.distance));
                candidate.lift = std::max(candidate.lift, pull * (own_score(puller) - own_score(candidate)));
            }
        }
    }

    void mark_other_speakers() {
        const auto is_named = [&](const Occurrence& passage) {
            return passage.speakers && names_any(evidence_.query, *passage.speakers);
        };
        std::set<DocumentId> with_named;
        for (const auto& [chunk, candidate] : pool_) {
            if (is_named(candidate.occurrence)) {
                with_named.insert(candidate.occurrence.document);
            }
        }
        for (auto& [chunk, candidate] : pool_) {
            const Occurrence& passage = candidate.occurrence;
            candidate.is_by_others =
                passage.speakers && with_named.contains(passage.document) && !is_named(passage);
        }
    }

    [[nodiscard]] std::vector<Ranked> in_order() const {
        std::vector<Ranked> ranked;
        ranked.reserve(pool_.size());
        for (const auto& [chunk, candidate] : pool_) {
            const float share = candidate.is_by_others ? others_share : 1;
            ranked.push_back({.occurrence = candidate.occurrence,
                              .score = share * (own_score(candidate) + candidate.lift)});
        }
        std::ranges::sort(ranked, [](const Ranked& left, const Ranked& right) {
            return left.score != right.score ? left.score > right.score
                                             : comes_before(left.occurrence, right.occurrence);
        });
        return ranked;
    }

    Scope& scope_;
    const Evidence& evidence_;
    std::size_t depth_;
    std::map<ChunkId, Candidate> pool_;
    float best_words_ = 0;
    float best_meaning_ = 0;
    bool is_complete_ = true;
};

}  // namespace

Ranking rank(Scope& scope, const Evidence& evidence, std::size_t depth) {
    return Ranker(scope, evidence, depth).run();
}

}  // namespace recount
