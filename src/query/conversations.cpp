#include "query/conversations.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace recount {
namespace {

// An answer seldom repeats the words of the question before it. So in a conversation, a passage makes up this
// share of what it lacks of a better one next to it, and that share again of one a step further away.
constexpr float neighbour_pull = 2.0F / 3;
constexpr std::size_t neighbour_reach = 2;
/// The words of a question are often spread over several turns. Those that only a neighbour has count this
/// much, and less by `neighbour_pull` for each step.
constexpr float lent_share = 0.6F;

/// People tell of themselves, so a passage of others than the one who is named keeps this share of its score.
constexpr float others_share = 0.8F;

class Neighbourhood {
public:
    Neighbourhood(Pool& pool, Scope& scope, const Evidence& evidence)
        : pool_(pool), scope_(scope), evidence_(evidence) {}

    void add_around(Entrant& puller) {
        for (const Neighbour& neighbour : neighbours_of(puller)) {
            // Without vectors, a result always has a word of the query.
            const bool is_result = evidence_.vectors != nullptr || evidence_.keywords.of(neighbour.chunk) > 0;
            if (Entrant* entrant =
                    is_result && pool_.admits(neighbour.chunk) ? pool_.add(neighbour.chunk) : nullptr) {
                neighbours_of(*entrant);
            }
        }
    }

    void pull_toward(Entrant& puller) {
        for (const Neighbour& neighbour : neighbours_of(puller)) {
            if (const auto known = pool_.entrants().find(neighbour.chunk); known != pool_.entrants().end()) {
                Entrant& entrant = known->second;
                const auto pull = static_cast<float>(std::pow(neighbour_pull, neighbour.distance));
                const float lack = pool_.own_score(puller) - pool_.own_score(entrant);
                entrant.lift = std::max(entrant.lift, pull * lack);
            }
        }
    }

private:
    /// The first time, they also lend it the keywords that it lacks.
    const std::vector<Neighbour>& neighbours_of(Entrant& entrant) {
        const ChunkId chunk = entrant.occurrence.chunk;
        const auto [known, is_new] = neighbours_.try_emplace(chunk);
        if (is_new) {
            known->second = scope_.conversation_around(entrant.occurrence, neighbour_reach);
            if (evidence_.by_keyword) {
                entrant.words += lent_share * evidence_.keywords.lent(chunk, known->second, neighbour_pull);
            }
        }
        return known->second;
    }

    Pool& pool_;
    Scope& scope_;
    const Evidence& evidence_;
    std::map<ChunkId, std::vector<Neighbour>> neighbours_;
};

}  // namespace

void follow_conversations(Pool& pool, Scope& scope, const Evidence& evidence, std::size_t count) {
    std::vector<Ranked> pullers = pool.in_order();
    pullers.resize(std::min(pullers.size(), count));
    Neighbourhood neighbourhood(pool, scope, evidence);
    for (const Ranked& puller : pullers) {
        neighbourhood.add_around(pool.entrants().at(puller.occurrence.chunk));
    }
    pool.find_best();
    for (const Ranked& puller : pullers) {
        neighbourhood.pull_toward(pool.entrants().at(puller.occurrence.chunk));
    }
}

void prefer_named_speakers(Pool& pool, const Query& query) {
    std::set<DocumentId> with_named;
    std::vector<Entrant*> by_others;
    for (auto& [chunk, entrant] : pool.entrants()) {
        const std::optional<std::string>& speakers = entrant.occurrence.speakers;
        if (speakers && names_any(query, *speakers)) {
            with_named.insert(entrant.occurrence.document);
        } else if (speakers) {
            by_others.push_back(&entrant);
        }
    }
    for (Entrant* entrant : by_others) {
        if (with_named.contains(entrant->occurrence.document)) {
            entrant->share = others_share;
        }
    }
}

}  // namespace recount
