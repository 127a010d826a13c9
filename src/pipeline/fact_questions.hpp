#pragma once

#include <span>
#include <vector>

#include "facts/model/compare.hpp"
#include "facts/model/identify.hpp"
#include "inference/embedder.hpp"
#include "store/evidence.hpp"

namespace recount {

// What the store has to show a model about the claims of a job. None of these changes it.

/// A claim, and what the model has made of it so far.
struct Interpreted {
    DueClaim claim;
    Interpretation made;
    std::vector<OccurrenceId> lenders;  ///< Other claims whose words it took.
};

struct NameQuestions {
    std::vector<OpenName> names;
    std::vector<std::vector<std::size_t>> askers;  ///< For each, the indexes of the claims that use it.
};

/// The names that have nominees and no account, each once for a document. `vectors` has one for each claim,
/// or none.
[[nodiscard]] NameQuestions open_names(Store& store, const Predicates& predicates,
                                       std::span<const Interpreted> claims, std::string_view embedder,
                                       std::span<const Vector> vectors);

/// Their assertions in order, with the entities that recording them now would give their names.
[[nodiscard]] std::vector<Comparand> rehearse(Store& store, const Predicates& predicates,
                                              std::span<const Interpreted> claims);

/// Some facts of these subjects, and a few that share their context, as the evidence now gives them.
[[nodiscard]] std::vector<Comparand> facts_near(Store& store, const Predicates& predicates,
                                                std::span<const Comparand> assertions);

}  // namespace recount
