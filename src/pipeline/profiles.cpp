#include "pipeline/profiles.hpp"

#include "base/stop.hpp"
#include "entities/keys.hpp"
#include "entities/profile.hpp"
#include "store/entities.hpp"
#include "store/mentions.hpp"
#include "store/profiles.hpp"
#include "store/redirects.hpp"

namespace recount {
namespace {

constexpr std::size_t profile_batch_size = 5000;

Profile profile_of(Store& store, EntityId entity) {
    std::vector<Fact> facts = profile_facts(store, entity);
    // The profile of most entities is one fact, and its claim has a vector already.
    const bool is_embedded = facts.size() > 1;
    return {entity, write_summary(entity, std::move(facts)), is_embedded};
}

/// False once there are no more.
bool refresh_some(Store& store) {
    auto transaction = store.transaction();
    std::vector<Profile> profiles;
    for (const EntityId entity : stale_entities(store, profile_batch_size)) {
        profiles.push_back(profile_of(store, entity));
    }
    save_profiles(store, profiles);
    transaction.commit();
    return profiles.size() == profile_batch_size;
}

}  // namespace

void refresh_profiles(Store& store) {
    while (refresh_some(store)) {
        throw_if_stopped();
    }
}

void rebuild_entities(Store& store) {
    auto transaction = store.transaction();
    replay_redirects(store);
    clear_name_keys(store);
    for (auto some = mentions_before(store, {}, profile_batch_size); !some.empty();
         some = mentions_before(store, some.back().id, profile_batch_size)) {
        throw_if_stopped();
        for (const Mention& mention : some) {
            add_name_keys(store, mention.id, keys_of(mention));
        }
    }
    make_all_profiles_stale(store);
    transaction.commit();
}

}  // namespace recount
