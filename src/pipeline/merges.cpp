#include "pipeline/merges.hpp"

#include <algorithm>

#include "entities/choice.hpp"
#include "pipeline/reconcile.hpp"
#include "store/entities.hpp"
#include "store/merge_proposals.hpp"
#include "store/redirects.hpp"

namespace recount {
namespace {

constexpr std::string_view auto_merge_property = "auto merge";
constexpr std::size_t proposals_read = 16;
constexpr std::size_t sightings_read = 32;

Overlap overlap_of(Store& store, EntityId first, EntityId second) {
    const auto shared_of = [&](const std::vector<ContextKey>& contexts, EntityId other) {
        return static_cast<std::size_t>(std::ranges::count_if(
            contexts, [&](ContextKey context) { return was_sighted(store, other, context); }));
    };
    // Either may have more sightings than are read, so the other's are tried too.
    const auto shares = [&](bool in_documents) {
        return shared_of(sightings_of(store, first, in_documents, sightings_read), second) > 0 ||
               shared_of(sightings_of(store, second, in_documents, sightings_read), first) > 0;
    };
    const std::vector<ContextKey> documents = sightings_of(store, first, true, sightings_read);
    return {.documents = documents.size(),
            .shared_documents = shared_of(documents, second),
            .shares_document = shares(true),
            .shares_partner = shares(false)};
}

/// The one merge of this root that the rules can make. Where they could make two, they make none.
std::optional<MergeProposal> sole_merge(Store& store, const Entity& first, bool merges_unaided) {
    std::vector<MergeProposal> open = proposals_for(store, first.name.key, proposals_read);
    std::erase_if(open,
                  [&](const MergeProposal& one) { return std::ranges::contains(first.apart, one.second); });
    std::vector<MergeProposal> possible;
    for (MergeProposal& proposal : open) {
        if (proposal.is_sure) {
            return proposal;
        }
        const Entity second = load_entity(store, proposal.second);
        const std::string_view unaided = reason_to_join(first, second, nullptr);
        if (unaided.empty()) {
            continue;
        }
        const Overlap overlap = overlap_of(store, proposal.first, proposal.second);
        proposal.reason = reason_to_join(first, second, &overlap);
        if (proposal.reason.empty() && merges_unaided && open.size() == 1) {
            proposal.reason = unaided;
        }
        if (!proposal.reason.empty()) {
            possible.push_back(proposal);
        }
    }
    return possible.size() == 1 ? std::optional(possible.front()) : std::nullopt;
}

}  // namespace

EntityId merge_entities(Store& store, const Config& config, EntityId from, EntityId into) {
    auto transaction = store.transaction();
    if (is_unnamed_owner(load_entity_name(store, into).name)) {
        std::swap(from, into);
    }
    add_redirect(store, from, into, Maker::user, "");
    settle_entities(store, config, std::array{from});
    transaction.commit();
    return into;
}

void unmerge_entity(Store& store, const Config& config, EntityId member) {
    auto transaction = store.transaction();
    remove_redirect(store, member);
    settle_entities(store, config, std::array{member});
    transaction.commit();
}

void join_entities(Store& store, const Predicates& predicates, bool auto_merge) {
    auto transaction = store.transaction();
    if (const std::string_view setting = auto_merge ? "on" : "";
        store.property(auto_merge_property) != setting) {
        store.set_property(auto_merge_property, setting);
        renew_all_proposals(store);
    }
    std::vector<EntityId> moved;
    for (const EntityId entity : take_due_proposals(store)) {
        const Entity first = load_entity(store, entity);
        if (const auto merge =
                first.name.key == entity ? sole_merge(store, first, auto_merge) : std::nullopt) {
            add_redirect(store, merge->first, merge->second, Maker::rules, merge->reason);
            moved.push_back(merge->first);
        }
    }
    refile_entities(store, predicates, moved);
    transaction.commit();
}

}  // namespace recount
