#pragma once

#include <vector>

#include "domain/fact.hpp"
#include "facts/predicates.hpp"

namespace recount {

/// A fact, and the evidence that bears on it.
struct Finding {
    Fact fact;                ///< Without a key, or a time of belief.
    std::vector<Link> links;  ///< In order.
};

/// Where a testimony belongs, by today's merges and vocabulary.
[[nodiscard]] SlotId slot_of(Testimony testimony, const Predicates& predicates);

/// The facts that one slot's evidence gives. They depend on nothing else, and not on its order: that is why
/// the order of ingestion does not matter, and why withdrawing an ending reopens a fact.
[[nodiscard]] std::vector<Finding> adjudicate(std::vector<Testimony> evidence, const Predicates& predicates);

}  // namespace recount
