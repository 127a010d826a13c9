#include "query/facts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "query/entities.hpp"
#include "query/query.hpp"
#include "query/search.hpp"
#include "store/analyser/analyser.hpp"

namespace recount {
namespace {

constexpr std::size_t claims_searched = 200;
constexpr std::size_t facts_per_entity = 1000;
constexpr std::size_t longest_name = 6;  ///< In words.
constexpr std::size_t most_words = 64;
/// A fact that scores less than this share of the best one's score is no answer.
constexpr double least_share = 0.6;
/// Where a query names someone, this much of its score is left to a fact about others.
constexpr double share_of_others = 0.5;

struct Scored {
    Fact fact;
    double by_claim = 0;
    double score = 0;
};

/// The longest names win, so "Acme Robotics" does not also name an "Acme".
std::vector<EntityId> entities_named(Store& store, std::string_view query) {
    std::vector<Term> words = analyse(query);
    std::erase_if(words, [](const Term& term) { return !is_in_sequence(term.kind); });
    words.resize(std::min(words.size(), most_words));
    std::vector<EntityId> named;
    for (std::size_t first = 0; first < words.size(); ++first) {
        for (std::size_t last = std::min(words.size(), first + longest_name); last-- > first;) {
            std::string_view name =
                Span{.start = words[first].span.start, .end = words[last].span.end}.of(query);
            name.remove_suffix(name.ends_with("'s") ? 2 : 0);
            const std::vector<EntityName> found =
                find_entities(store, name == "I" || name == "my" ? "me" : name);
            std::ranges::transform(found, std::back_inserter(named), &EntityName::key);
            if (!found.empty()) {
                first = last;
                break;
            }
        }
    }
    return named;
}

/// The share of the query's weight that the statement has.
double coverage(const Query& query, const Fact& fact) {
    std::set<std::string> terms;
    for (Term& term : analyse(fact.statement() + " " + fact.predicate)) {
        terms.insert(std::move(term.text));
    }
    double covered = 0;
    double all = 0;
    for (const Keyword& keyword : query.keywords) {
        const bool has_all =
            std::ranges::all_of(keyword.terms, [&](const auto& term) { return terms.contains(term); });
        covered += has_all ? keyword.weight : 0;
        all += keyword.weight;
    }
    return all > 0 ? covered / all : 0;
}

void gather_by_claims(Store& store, std::span<const Hit> hits, const FactFilter& filter,
                      std::map<std::string, Scored>& found) {
    constexpr double half_rank = 10;
    double rank = 0;
    for (const Hit& hit : hits) {
        for (const std::string& id : facts_of_claim(store, hit.occurrence)) {
            std::optional<Fact> fact =
                found.contains(id) ? std::nullopt : find_fact(store, id, filter.believed_at);
            if (fact && filter.admits(*fact)) {
                found[id] = {.fact = std::move(*fact), .by_claim = half_rank / (half_rank + rank)};
            }
        }
        ++rank;
    }
}

/// A mutual relation is stored from both ends, and one of them is answer enough.
void drop_mirrors(std::vector<Fact>& facts) {
    std::set<std::tuple<EntityId, std::string, EntityId>> seen;
    std::erase_if(facts, [&](const Fact& fact) {
        if (fact.is_mutual && seen.contains({fact.object.key, fact.predicate, fact.subject.key})) {
            return true;
        }
        seen.emplace(fact.subject.key, fact.predicate, fact.object.key);
        return false;
    });
}

}  // namespace

std::vector<Fact> rank_facts(Store& store, const Embedder* embedder, const FactRequest& request) {
    const SearchAnswer claims =
        search(store, embedder, {.query = request.query, .corpus = Corpus::claims, .k = claims_searched});
    const auto snapshot = store.snapshot();
    std::map<std::string, Scored> found;
    gather_by_claims(store, claims.hits, request.filter, found);
    const std::vector<EntityId> named = entities_named(store, request.query);
    FactFilter filter = request.filter;
    filter.entities = filter.entities.empty() ? named : filter.entities;
    for (Fact& fact : filter.entities.empty() ? std::vector<Fact>()
                                              : list_facts(store, filter, request.today, facts_per_entity)) {
        const std::string id = fact.id;
        found.try_emplace(id, std::move(fact));
    }

    const Query query = parse_query(request.query);
    std::vector<Scored> scored;
    for (auto& [id, one] : found) {
        const double by_name = std::ranges::contains(named, one.fact.subject.key)  ? 0.3
                               : std::ranges::contains(named, one.fact.object.key) ? 0.25
                                                                                   : 0;
        const double relevance = coverage(query, one.fact) + (0.4 * one.by_claim) + by_name;
        one.score = relevance * (one.fact.holds(request.today) == "now" ? 1.1 : 1) *
                    (named.empty() || by_name > 0 ? 1 : share_of_others);
        scored.push_back(std::move(one));
    }
    std::ranges::stable_sort(scored, std::greater{}, &Scored::score);
    std::vector<Fact> facts;
    for (Scored& one : scored) {
        if (one.score > 0 && one.score >= least_share * scored.front().score) {
            facts.push_back(std::move(one.fact));
        }
    }
    drop_mirrors(facts);
    return facts;
}

std::vector<Fact> with_rivals(Store& store, std::vector<Fact> facts, std::optional<Time> believed_at) {
    std::vector<Fact> all;
    std::set<std::string> seen;
    for (Fact& fact : facts) {
        if (!seen.insert(fact.id).second) {
            continue;
        }
        all.push_back(std::move(fact));
        for (std::size_t next = all.size() - 1; next < all.size(); ++next) {
            for (const std::string& id : std::vector(all[next].belief.rivals)) {
                if (auto rival = seen.insert(id).second ? find_fact(store, id, believed_at) : std::nullopt) {
                    all.push_back(std::move(*rival));
                }
            }
        }
    }
    return all;
}

FactAnswer find_facts(Store& store, const Embedder* embedder, const FactRequest& request) {
    std::vector<Fact> facts =
        request.query.empty() ? std::vector<Fact>() : rank_facts(store, embedder, request);
    const auto snapshot = store.snapshot();
    if (request.query.empty()) {
        facts = list_facts(store, request.filter, request.today, request.k + 1);
    }
    const bool truncated = facts.size() > request.k;
    facts.resize(std::min(facts.size(), request.k));
    std::ranges::stable_partition(facts,
                                  [&](const Fact& fact) { return fact.holds(request.today) == "now"; });
    return {.facts = with_rivals(store, std::move(facts), request.filter.believed_at),
            .truncated = truncated};
}

}  // namespace recount
