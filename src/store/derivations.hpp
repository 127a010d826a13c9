#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "domain/fact.hpp"
#include "domain/representation.hpp"
#include "store/store.hpp"

// How claims, facts and documents came from media. It is read from the source map, and stored nowhere else.

namespace recount {

/// The least direct among those of its quotes, which `spans` gives as `occurrences` has them.
[[nodiscard]] std::optional<Derivation> derivation_of_claim(Store& store, PartId part,
                                                            std::string_view spans);

/// The most direct among those of the claims that support it, or last did. None if one is from plain text.
[[nodiscard]] std::optional<Derivation> derivation_of_fact(Store& store, FactId fact);

/// Each once, in order.
[[nodiscard]] std::vector<Derivation> derivations_in(Store& store, RepresentationId representation);

/// Also for a part that is no longer searchable.
[[nodiscard]] std::vector<Mark> load_source_map(Store& store, PartId part);

}  // namespace recount
