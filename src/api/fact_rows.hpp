#pragma once

#include <span>
#include <string>

#include "api/operation.hpp"
#include "query/facts.hpp"

// What the operations that read facts share.

namespace recount {

[[nodiscard]] Json to_json(const EntityName& entity);
[[nodiscard]] Json to_json(Store& store, const Fact& fact);
[[nodiscard]] Json to_json(Store& store, std::span<const Fact> facts);
[[nodiscard]] Json to_json(Store& store, const LoggedBelief& logged);
constexpr std::size_t default_evidence = 50;
/// The fact with its rivals, its history and at most `limit` pieces of evidence.
[[nodiscard]] Json explain(Store& store, const Fact& fact, std::size_t limit);
/// Throws if there is none.
[[nodiscard]] Fact require_fact(Store& store, std::string_view id);

/// From the call's `query`, `k`, `at`, `believed_at` and `predicate`.
[[nodiscard]] FactRequest fact_request(const Call& call, std::size_t default_k);
[[nodiscard]] Parameter at_parameter();

/// The embedder, if the store has vectors to compare with and it can be had.
[[nodiscard]] const Embedder* embedder_if_useful(Workspace& workspace);

/// Says that no entity has this name, and which have one like it.
[[nodiscard]] std::string suggestion_for(Store& store, std::string_view name);

/// Adds `truncated`, `pending`, `empty` and `notes`. `unknown_name` is a name that no entity has, or empty.
[[nodiscard]] Answer finish_answer(Store& store, Json json, bool is_empty, bool truncated,
                                   std::string_view unknown_name = {});

}  // namespace recount
