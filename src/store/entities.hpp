#pragma once

#include <string_view>
#include <vector>

#include "domain/entity.hpp"
#include "store/store.hpp"

namespace recount {

/// The entities, after merges, that have this ID, or else exactly this name or alias, whatever its case and
/// accents. "me" is the owner. Those with the most facts come first.
[[nodiscard]] std::vector<EntityName> find_entities(Store& store, std::string_view name);

/// Those whose names are like it, the likest first, for "did you mean".
[[nodiscard]] std::vector<EntityName> find_similar_entities(Store& store, std::string_view name,
                                                            std::size_t limit);

/// The mention of the entity that has this account, or else this name, or else of a new one.
[[nodiscard]] MentionId put_mention(Store& store, std::string_view name, std::string_view account);
[[nodiscard]] EntityId root_of(Store& store, MentionId mention);
void set_all_stale(Store& store, bool stale);

}  // namespace recount
