#pragma once

#include <functional>
#include <vector>

#include "domain/mention.hpp"
#include "store/store.hpp"

namespace recount {

// What is read here has the ends' roots of today.

void add_proposal(Store& store, const MergeProposal& proposal);

/// Has the rules look again at the newest proposals that it is in.
void renew_proposals(Store& store, EntityId entity);
void renew_all_proposals(Store& store);
/// The first ends of the proposals that the rules are to look at. They are then due no more.
[[nodiscard]] std::vector<EntityId> take_due_proposals(Store& store);

/// The newest whose first end it is, one for each second end.
[[nodiscard]] std::vector<MergeProposal> proposals_for(Store& store, EntityId root, std::size_t limit);

/// Those that wait for the user, once for each pair, until `visit` returns false. Both ends have believed
/// facts; the more the lesser has, the sooner it comes.
void each_open_proposal(
    Store& store, const std::function<bool(const EntityName&, const EntityName&, std::string_view)>& visit);

}  // namespace recount
