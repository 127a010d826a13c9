#pragma once

#include <span>
#include <string_view>

#include "domain/mention.hpp"
#include "store/store.hpp"

namespace recount {

// What resolving a name writes. All of it runs in the caller's transaction.

/// None if that ID is taken.
[[nodiscard]] EntityId add_entity(Store& store, std::string_view public_id, std::string_view name, Uses uses,
                                  bool speaks);
void set_traits(Store& store, EntityId entity, Uses uses, bool speaks);
/// The profiles that may have its name become stale.
void rename_entity(Store& store, EntityId entity, std::string_view name);

/// The one with the same entity, name, alias and account; else none.
[[nodiscard]] MentionId find_mention(Store& store, const Mention& like);
[[nodiscard]] MentionId add_mention(Store& store, const Mention& mention, const MentionAudit& audit);

void add_name_keys(Store& store, MentionId mention, std::span<const NameKey> keys);
void clear_name_keys(Store& store);

/// Returns whether it is new.
bool add_sighting(Store& store, EntityId entity, ContextKey context);

}  // namespace recount
