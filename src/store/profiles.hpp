#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/fact.hpp"
#include "store/store.hpp"

namespace recount {

[[nodiscard]] std::vector<EntityId> stale_entities(Store& store, std::size_t limit);
void make_all_profiles_stale(Store& store);

/// A few believed facts at each end: those that still hold before the past, and then the best supported.
/// They have only what a statement and its dates need.
[[nodiscard]] std::vector<Fact> profile_facts(Store& store, EntityId entity);

struct Profile {
    EntityId entity;
    std::string summary;
    bool is_embedded = false;
};

/// An unchanged one keeps its vector. Runs in the caller's transaction.
void save_profiles(Store& store, std::span<const Profile> profiles);

/// Those whose profiles are nearest to the vector, which the embedder with this name made; the nearest first.
[[nodiscard]] std::vector<EntityId> entities_near(Store& store, std::string_view embedder,
                                                  std::span<const float> vector, std::size_t limit);

}  // namespace recount
