#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/fact.hpp"
#include "store/store.hpp"

namespace recount {

// What a model is shown of an entity. It comes from the evidence, since within a run facts and profiles lag
// behind that. Entities are roots.

/// The slots of the subject's latest evidence, those with this predicate first.
[[nodiscard]] std::vector<SlotId> slots_about(Store& store, EntityId subject, std::string_view predicate,
                                              std::size_t limit);
/// The slots of the latest evidence that has the entity as its object or in its context.
[[nodiscard]] std::vector<SlotId> slots_around(Store& store, EntityId entity, std::size_t limit);
/// The public IDs of the entities in its context.
[[nodiscard]] std::vector<std::string> context_of(Store& store, EvidenceId evidence);
/// Its subject and object, as its own claim names them.
[[nodiscard]] std::pair<std::string, std::string> names_in(Store& store, EvidenceId evidence);
/// The latest current claims that have the entity at either end.
[[nodiscard]] std::vector<OccurrenceId> claims_naming(Store& store, EntityId entity, std::size_t limit);

}  // namespace recount
