#include "query/context.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount {
namespace {

/// Each of facts and claims gets at most this part of the room, and passages all that is left.
constexpr std::size_t parts = 4;
constexpr std::size_t most_facts = 30;
constexpr std::size_t most_claims = 30;

/// Takes a disagreement whole or not at all. Returns the room that it used.
std::size_t add_facts(Store& store, std::vector<Fact> ranked, std::size_t max_chars, Briefing& briefing) {
    std::size_t used = 0;
    for (Fact& fact : ranked) {
        if (std::ranges::contains(briefing.facts, fact.key, &Fact::key)) {
            continue;
        }
        const std::vector<Fact> group = with_rivals(store, {std::move(fact)}, {});
        std::size_t size = 0;
        for (const Fact& one : group) {
            size += count_code_points(one.statement());
        }
        const std::size_t room = briefing.facts.empty() ? max_chars : max_chars / parts;
        if (used + size > room || briefing.facts.size() >= most_facts) {
            briefing.truncated = true;
            break;
        }
        used += size;
        briefing.facts.append_range(group);
    }
    return used;
}

}  // namespace

Briefing brief(Store& store, const Embedder* embedder, const FactRequest& request, std::size_t max_chars) {
    Briefing briefing;
    std::size_t room =
        max_chars - add_facts(store, rank_facts(store, embedder, request), max_chars, briefing);
    briefing.claims = search(store, embedder,
                             {.query = request.query,
                              .corpus = Corpus::claims,
                              .k = most_claims,
                              .max_chars = std::min(room, max_chars / parts)});
    for (const Hit& hit : briefing.claims.hits) {
        room -= count_code_points(hit.text());
    }
    briefing.passages = search(store, embedder, {.query = request.query, .max_chars = room});
    briefing.truncated = briefing.truncated || briefing.claims.truncated || briefing.passages.truncated;
    return briefing;
}

}  // namespace recount
