#include "query/ranking.hpp"

#include <algorithm>
#include <set>

#include "query/conversations.hpp"
#include "query/pool.hpp"

namespace recount {
namespace {

/// One result in this many pulls its neighbours up; those of the rest would not reach the top.
constexpr std::size_t depth_per_puller = 4;

class Ranker {
public:
    Ranker(Scope& scope, const Evidence& evidence, std::size_t depth)
        : scope_(scope), evidence_(evidence), depth_(depth), pool_(scope, evidence) {}

    Ranking run() && {
        const auto admits = [this](ChunkId chunk) { return pool_.admits(chunk); };
        if (evidence_.by_keyword) {
            add_nominees(evidence_.keywords.nominate(depth_, admits));
            add_by_name();
        }
        if (evidence_.vectors != nullptr) {
            add_nominees(evidence_.vectors->nominate(depth_, admits));
        }
        pool_.find_best();
        follow_conversations(pool_, scope_, evidence_, depth_ / depth_per_puller);
        prefer_named_speakers(pool_, evidence_.query);
        return {.best_first = pool_.in_order(), .is_complete = is_complete_};
    }

private:
    void add_nominees(const std::vector<ScoredChunk>& nominees) {
        is_complete_ = is_complete_ && nominees.size() < depth_;
        for (const ScoredChunk& nominee : nominees) {
            pool_.add(nominee.chunk);
        }
    }

    /// The best names count, and those of the files that were found by their text.
    void add_by_name() {
        std::set<DocumentId> found;
        for (const auto& [chunk, entrant] : pool_.entrants()) {
            found.insert(entrant.occurrence.document);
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
        if (Entrant* entrant = pool_.add(best); entrant != nullptr && words > entrant->words) {
            entrant->words = words;
            entrant->occurrence = scope_.occurrence(best, named.document).value_or(entrant->occurrence);
        }
        return true;
    }

    Scope& scope_;
    const Evidence& evidence_;
    std::size_t depth_;
    Pool pool_;
    bool is_complete_ = true;
};

}  // namespace

Ranking rank(Scope& scope, const Evidence& evidence, std::size_t depth) {
    return Ranker(scope, evidence, depth).run();
}

}  // namespace recount
