#pragma once

#include <string_view>
#include <vector>

#include "domain/entity.hpp"
#include "store/store.hpp"

namespace recount {

/// The entities, after merges, that have this ID or address, or else this name or alias, by its lemma. "me"
/// is the owner. Those with the most facts come first.
[[nodiscard]] std::vector<EntityName> find_entities(Store& store, std::string_view name);

/// Those with believed facts whose names are like it, the likest first, for "did you mean".
[[nodiscard]] std::vector<EntityName> find_similar_entities(Store& store, std::string_view name,
                                                            std::size_t limit);

/// The entities with this ID or name that were merged into others.
[[nodiscard]] std::vector<EntityName> find_merged_entities(Store& store, std::string_view name);

}  // namespace recount
