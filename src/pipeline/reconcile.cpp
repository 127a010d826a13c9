#include "pipeline/reconcile.hpp"

#include <algorithm>
#include <set>

#include "base/stop.hpp"
#include "facts/adjudicate.hpp"
#include "pipeline/data_files.hpp"
#include "pipeline/profiles.hpp"
#include "pipeline/recorder.hpp"
#include "store/beliefs.hpp"
#include "store/fact_reading.hpp"

namespace recount {
namespace {

constexpr std::size_t batch_size = 5000;

/// Nothing where the belief is the same.
std::optional<BeliefChange> change_between(const Belief& before, const Belief& after) {
    if ((before.until == open_ended) != (after.until == open_ended)) {
        return after.until == open_ended ? BeliefChange::reopened : BeliefChange::ended;
    }
    if (std::tie(before.valid_from, before.valid_to, before.until) !=
        std::tie(after.valid_from, after.valid_to, after.until)) {
        return BeliefChange::revised;
    }
    if (before.rivals != after.rivals) {
        return BeliefChange::disputed;
    }
    const bool has_same_counts = before.support == after.support && before.against == after.against;
    return has_same_counts ? std::nullopt : std::optional(BeliefChange::recounted);
}

/// The evidence that came or went; of several, one that ends the fact.
EvidenceId cause_of(std::span<const Link> before, std::span<const Link> after) {
    std::vector<Link> changed;
    std::ranges::set_difference(after, before, std::back_inserter(changed));
    std::ranges::set_difference(before, after, std::back_inserter(changed));
    const auto ending = std::ranges::find(changed, Stance::ends, &Link::stance);
    if (ending != changed.end() && !before.empty()) {
        return ending->evidence;
    }
    const auto support = std::ranges::find(changed, Stance::supports, &Link::stance);
    if (support != changed.end()) {
        return support->evidence;
    }
    return changed.empty() ? EvidenceId{} : changed.front().evidence;
}

/// Returns whether the fact was not believed before.
bool believe(Store& store, SlotId slot, Finding finding, Time now) {
    Fact& fact = finding.fact;
    const Fact before = find_fact(store, fact.id).value_or(Fact{});
    const bool is_new = !before.belief.is_believed;
    const std::optional<BeliefChange> change =
        is_new ? BeliefChange::created : change_between(before.belief, fact.belief);
    const bool has_new_window =
        change && *change != BeliefChange::recounted && *change != BeliefChange::disputed;
    fact.key = before.key;
    fact.belief.believed_from = has_new_window ? now : before.belief.believed_from;
    save_fact(store, fact, slot);
    const std::vector<Link> links = links_of(store, fact.key);
    replace_links(store, fact.key, links, finding.links);
    if (change) {
        add_belief(store, fact, *change, cause_of(links, finding.links), now);
    }
    if (change || fact.phrase != before.phrase) {
        touch_entities(store, fact, is_new ? 1 : 0);
    }
    return is_new;
}

/// It keeps its window: that nobody says it any more does not show when it ended.
void close(Store& store, SlotId slot, Fact fact, Time now) {
    const BeliefChange change =
        has_current_support(store, fact.key) ? BeliefChange::moved : BeliefChange::closed;
    fact.is_doubted = fact.belief.is_believed = false;
    fact.belief.support = fact.belief.against = 0;
    fact.belief.rivals.clear();
    save_fact(store, fact, slot);
    const std::vector<Link> links = links_of(store, fact.key);
    replace_links(store, fact.key, links, {});
    add_belief(store, fact, change, cause_of({}, links), now);
    touch_entities(store, fact, -1);
}

void refile(Store& store, const Predicates& predicates, std::span<const EvidenceId> evidence) {
    for (const EvidenceId id : evidence) {
        const Testimony testimony = load_testimony(store, id);
        move_evidence(store, testimony, slot_of(testimony, predicates));
    }
}

}  // namespace

std::size_t reconcile_some(Store& store, const Predicates& predicates, std::int64_t& created) {
    auto transaction = store.transaction();
    const Time now = Time::now();
    const std::vector<SlotId> slots = take_due_slots(store, batch_size);
    for (const SlotId slot : slots) {
        std::set<std::string> found;
        for (Finding& finding : adjudicate(load_slot(store, slot), predicates)) {
            found.insert(finding.fact.id);
            created += believe(store, slot, std::move(finding), now) ? 1 : 0;
        }
        for (Fact& fact : believed_facts_in(store, slot)) {
            if (!found.contains(fact.id)) {
                close(store, slot, std::move(fact), now);
            }
        }
    }
    transaction.commit();
    return slots.size();
}

void refile_all(Store& store, const Predicates& predicates) {
    auto transaction = store.transaction();
    for (std::vector<EvidenceId> some = evidence_after(store, {}, batch_size); !some.empty();
         some = evidence_after(store, some.back(), batch_size)) {
        throw_if_stopped();
        refile(store, predicates, some);
    }
    transaction.commit();
}

void refile_entities(Store& store, const Predicates& predicates, std::span<const EntityId> entities) {
    for (const EntityId entity : entities) {
        refile(store, predicates, evidence_naming(store, entity));
    }
}

void settle_facts(Store& store, const Config& config) {
    settle_entities(store, config, {});
}

void settle_entities(Store& store, const Config& config, std::span<const EntityId> entities) {
    const Predicates predicates = load_predicates(config);
    auto transaction = store.transaction();
    refile_entities(store, predicates, entities);
    for (std::vector<DueClaim> ended;
         !(ended = take_due_claims(store, {.current = false}, batch_size)).empty();) {
        for (const DueClaim& claim : ended) {
            retract(store, claim);
        }
    }
    std::int64_t created = 0;
    while (reconcile_some(store, predicates, created) > 0) {
        throw_if_stopped();
    }
    refresh_profiles(store);
    transaction.commit();
}

void decide_doubt(Store& store, const Config& config, FactId fact, bool keeps) {
    auto transaction = store.transaction();
    for (const EvidenceId id : record_doubt_decision(store, fact, keeps)) {
        set_evidence_state(store, id, keeps ? EvidenceState::kept : EvidenceState::ended);
    }
    settle_facts(store, config);
    transaction.commit();
}

}  // namespace recount
