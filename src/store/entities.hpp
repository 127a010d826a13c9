#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "domain/mention.hpp"
#include "store/store.hpp"

namespace recount {

// Reading entities by their keys. To find one by name, see query/entities.hpp.

/// The one that it was merged into, if it was.
[[nodiscard]] Entity load_entity(Store& store, EntityId entity);
/// This very one, merged or not.
[[nodiscard]] EntityName load_entity_name(Store& store, EntityId entity);
/// None if there is no such ID.
[[nodiscard]] EntityId entity_with_id(Store& store, std::string_view public_id);
[[nodiscard]] EntityId root_of(Store& store, MentionId mention);

/// Those with a believed fact, the most facts first.
[[nodiscard]] std::vector<EntityId> list_entities(Store& store, std::size_t limit);
/// The same, in the order of their IDs.
void each_entity(Store& store, const std::function<void(const Entity&)>& visit);

/// The newest first.
[[nodiscard]] std::vector<Mention> mentions_under(Store& store, NameKey key, std::size_t limit);
/// Counts no further than `limit`, and reads only the index.
[[nodiscard]] std::size_t count_mentions_under(Store& store, NameKey key, std::size_t limit);
/// The newest `limit` before this one, or of all; the newest first.
[[nodiscard]] std::vector<Mention> mentions_before(Store& store, MentionId before, std::size_t limit);
[[nodiscard]] MentionAudit audit_of(Store& store, MentionId mention);

/// Whether the entity, or one that was merged into it, was named there.
[[nodiscard]] bool was_sighted(Store& store, EntityId root, ContextKey context);
/// Some of the documents where it was, or else of its partners.
[[nodiscard]] std::vector<ContextKey> sightings_of(Store& store, EntityId root, bool in_documents,
                                                   std::size_t limit);

}  // namespace recount
