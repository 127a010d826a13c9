#pragma once

#include "domain/entity.hpp"
#include "facts/predicates.hpp"
#include "pipeline/config.hpp"
#include "store/store.hpp"

namespace recount {

// Each joins the caller's transaction. The first two leave facts and profiles right.

/// Both are roots. Returns the one that stays: `into`, unless that is the owner with no name yet.
EntityId merge_entities(Store& store, const Config& config, EntityId from, EntityId into);
/// `member` was merged into another.
void unmerge_entity(Store& store, const Config& config, EntityId member);

/// Makes the proposed merges that context has come to bear out. It leaves their facts due.
void join_entities(Store& store, const Predicates& predicates, bool auto_merge);

}  // namespace recount
