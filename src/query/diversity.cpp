#include "query/diversity.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "store/analyser/analyser.hpp"
#include "store/analyser/english.hpp"
#include "store/passages.hpp"

namespace recount {
namespace {

/// The work grows with the square of this. Results after these keep their order.
constexpr std::size_t max_reordered = 200;
constexpr float relevance_share = 0.5F;

struct Contender {
    Ranked ranked;
    std::string vector;
    std::vector<std::string> terms;  ///< Sorted and distinct.
    float likeness = 0;              ///< To the most similar result chosen so far.
};

Contender load_contender(Store& store, GenerationId generation, Ranked ranked) {
    Contender contender{.vector = load_vector(store, generation, ranked.occurrence.chunk)};
    if (const auto passage = load_passage(store, ranked.occurrence.key)) {
        for (Term& term : analyse(passage->text)) {
            if (!is_stop_word(term.text)) {
                contender.terms.push_back(std::move(term.text));
            }
        }
    }
    std::ranges::sort(contender.terms);
    contender.terms.erase(std::ranges::unique(contender.terms).begin(), contender.terms.end());
    contender.ranked = std::move(ranked);
    return contender;
}

/// The cosine of two sets of terms.
float shared_terms(const Contender& left, const Contender& right) {
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(left.terms, right.terms, std::back_inserter(shared));
    const auto product = static_cast<float>(left.terms.size() * right.terms.size());
    return shared.empty() ? 0 : static_cast<float>(shared.size()) / std::sqrt(product);
}

void note_likeness(const Contender& chosen, std::vector<Contender>& others) {
    const VectorProbe probe(direction_of(chosen.vector));
    for (Contender& other : others) {
        const bool have_vectors = !chosen.vector.empty() && !other.vector.empty();
        other.likeness =
            std::max(other.likeness, have_vectors ? probe.cosine(other.vector) : shared_terms(chosen, other));
    }
}

}  // namespace

void diversify(Store& store, GenerationId generation, std::vector<Ranked>& best_first) {
    std::vector<Contender> left;
    for (std::size_t at = 0; at < std::min(best_first.size(), max_reordered); ++at) {
        left.push_back(load_contender(store, generation, std::move(best_first[at])));
    }
    const float best_score = left.empty() ? 1 : std::max(left.front().ranked.score, 1e-6F);
    for (auto place = best_first.begin(); !left.empty(); ++place) {
        const auto next = std::ranges::max_element(left, {}, [&](const Contender& contender) {
            return (relevance_share * contender.ranked.score / best_score) -
                   ((1 - relevance_share) * contender.likeness);
        });
        Contender chosen = std::move(*next);
        left.erase(next);
        note_likeness(chosen, left);
        *place = std::move(chosen.ranked);
    }
}

}  // namespace recount
