#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/mention.hpp"
#include "store/store.hpp"

namespace recount {

// Merges, and the log that they can be made again from. All of it runs in the caller's transaction, and
// leaves the facts to the caller.

/// Both are roots.
void add_redirect(Store& store, EntityId from, EntityId into, Maker maker, std::string_view reason);
/// What was merged into `member` goes with it. The two then count as decided apart.
void remove_redirect(Store& store, EntityId member);
void decide_apart(Store& store, EntityId first, EntityId second, Maker maker, std::string_view reason);

/// Makes every redirect again from the log.
void replay_redirects(Store& store);

/// Those that were merged into it, directly or not.
[[nodiscard]] std::vector<EntityName> members_of(Store& store, EntityId root);

struct EntityDecision {
    std::string kind;  ///< "merge", "unmerge" or "distinct".
    EntityName first;
    EntityName second;
    std::string maker;
    std::string reason;
    Time recorded;
};

/// Those that concern it or its members, the oldest first.
[[nodiscard]] std::vector<EntityDecision> decisions_about(Store& store, EntityId root);

}  // namespace recount
