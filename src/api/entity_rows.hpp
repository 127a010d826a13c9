#pragma once

#include <span>
#include <string_view>

#include "api/operation.hpp"
#include "domain/mention.hpp"

namespace recount {

[[nodiscard]] Json to_json(const Entity& entity);
/// With how each of its names came to it, and its merges.
[[nodiscard]] Json show_entity(Store& store, std::string_view id);
void export_entities(const Call& call);

/// Merges two roots, unless they are one already.
[[nodiscard]] Json merge_and_describe(const Call& call, const EntityName& from, const EntityName& into);
[[nodiscard]] Operation review_operation();

/// The one entity with this name or ID, after merges. Throws if there is none, or are several.
[[nodiscard]] EntityName require_entity(Store& store, std::string_view name);
/// Throws an error that lists the entities, with their IDs.
[[noreturn]] void fail_as_ambiguous(Store& store, std::string_view problem,
                                    std::span<const EntityName> entities);

}  // namespace recount
