#include "pipeline/facts.hpp"

#include "base/stop.hpp"
#include "pipeline/fact_files.hpp"
#include "pipeline/merges.hpp"
#include "pipeline/profiles.hpp"
#include "pipeline/reconcile.hpp"
#include "pipeline/recorder.hpp"
#include "store/extractions.hpp"

namespace recount {
namespace {

constexpr std::size_t claims_per_commit = 5000;

void read_by_rules(Recorder& recorder, const FactRules& rules, const DueClaim& claim) {
    std::vector<Verdict> verdicts;
    for (Assertion& assertion : rules.read(claim.claim, claim.speaker)) {
        verdicts.push_back({.assertion = std::move(assertion)});
    }
    recorder.record(claim, std::move(verdicts), false);
}

/// Returns how many it took: 0 once there are none.
std::size_t read_some(Store& store, const Predicates& predicates, const FactRules& rules, DueScope scope) {
    auto transaction = store.transaction();
    // While another process has text whose claims are still to be made, what has ended may only have moved.
    scope.ended = !scope.document.empty() || count_due_parts(store) == 0;
    const std::vector<DueClaim> claims = take_due_claims(store, scope, claims_per_commit);
    Recorder recorder(store, predicates);
    for (const DueClaim& claim : claims) {
        if (claim.is_current) {
            read_by_rules(recorder, rules, claim);
        } else {
            retract(store, claim);
        }
    }
    transaction.commit();
    return claims.size();
}

void renew_basis(Store& store, const Predicates& predicates, const FactRules& rules) {
    const std::string basis = predicates.basis() + " " + rules.basis();
    if (has_facts_basis(store, basis)) {
        return;
    }
    auto transaction = store.transaction();
    set_facts_basis(store, basis);
    refile_all(store, predicates);
    transaction.commit();
}

}  // namespace

void derive_facts(Store& store, const Config& config, const ModelOptions& /*options*/, Progress& progress,
                  Summary& summary, std::string_view document) {
    const Predicates predicates = load_predicates(config);
    const FactRules rules = load_fact_rules(config);
    renew_basis(store, predicates, rules);
    if (const std::int64_t due = count_due_claims(store)) {
        progress.begin("entities", "claims", static_cast<std::uint64_t>(due));
        while (const std::size_t count =
                   read_some(store, predicates, rules, {.document = std::string(document)})) {
            progress.advance(count);
            throw_if_stopped();
        }
    }
    join_entities(store, predicates, config.auto_merge);
    if (const std::int64_t due = count_due_slots(store)) {
        progress.begin("facts", "facts", static_cast<std::uint64_t>(due));
        while (const std::size_t count = reconcile_some(store, predicates, summary.new_facts)) {
            progress.advance(count);
            throw_if_stopped();
        }
    }
    refresh_profiles(store);
    summary.unread_claims = pending_facts(store);
}

std::int64_t pending_facts(Store& store) {
    const auto snapshot = store.snapshot();
    return count_due_claims(store) + count_due_slots(store);
}

}  // namespace recount
