#include "pipeline/fact_questions.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "entities/name.hpp"
#include "facts/adjudicate.hpp"
#include "pipeline/recorder.hpp"
#include "store/entities.hpp"
#include "store/nearby_evidence.hpp"

namespace recount {
namespace {

constexpr std::size_t claims_shown = 2;
constexpr std::size_t aliases_shown = 4;
constexpr std::size_t slots_of_subject = 24;
constexpr std::size_t slots_of_context = 6;
constexpr std::size_t facts_of_slot = 8;

std::string day_of(const std::optional<Time>& said) {
    return said ? to_iso_date(*said) : "";
}

void add_claim_text(Store& store, OccurrenceId occurrence, std::vector<std::string>& texts) {
    const std::optional<DueClaim> claim = load_due_claim(store, occurrence);
    if (claim && !std::ranges::contains(texts, claim->claim.text)) {
        texts.push_back(claim->claim.text);
    }
}

Candidate candidate_of(Store& store, const Entity& entity) {
    Candidate candidate{.id = entity.name.id, .names = {entity.name.name}};
    candidate.names.append_range(entity.aliases() | std::views::take(aliases_shown));
    if (!entity.summary.empty()) {
        candidate.known.push_back(entity.summary);
    }
    for (const OccurrenceId occurrence : claims_naming(store, entity.name.key, claims_shown)) {
        add_claim_text(store, occurrence, candidate.known);
    }
    return candidate;
}

using Nominations = std::map<std::string, Nomination>;  ///< By name.

/// A claim is nearest to the profiles of those that it names, which are not what its other names mean.
Nominations nominate_ends(Resolver& resolver, const Predicates& predicates, const Interpreted& one,
                          ClaimVector vector) {
    Nominations found;
    std::set<EntityId> named;
    for (Verdict verdict : one.made.verdicts) {
        verdict.assertion.context.clear();
        each_naming(verdict.assertion, one.claim, predicates, [&](Party& party, const Naming& naming) {
            const Nomination nomination = resolver.nominate(naming, vector);
            for (const Nominee& nominee : nomination.nominees) {
                if (nominee.tier != Tier::profile) {
                    named.insert(nominee.entity->name.key);
                }
            }
            if (account_of(party.name, naming.account).empty() && !is_unnamed_owner(party.name) &&
                !std::ranges::contains(nomination.nominees, Tier::account, &Nominee::tier)) {
                found.try_emplace(party.name, nomination);
            }
            return EntityId{};
        });
    }
    for (Nomination& nomination : found | std::views::values) {
        std::erase_if(nomination.nominees, [&](const Nominee& nominee) {
            return nominee.tier == Tier::profile && named.contains(nominee.entity->name.key);
        });
    }
    std::erase_if(found, [](const auto& entry) { return entry.second.nominees.empty(); });
    return found;
}

Referent referent_of(const std::string& name, const EntityName& entity) {
    return {
        .name = name, .entity = entity.id, .nominees = {entity.id}, .reason = "a later claim is about it"};
}

/// All its words are those of its first support, so that what borrows them is forgotten with that.
Comparand comparand_of(Store& store, const Finding& finding, std::span<const Testimony> evidence) {
    const auto testimony_of = [&](const Link& link) -> const Testimony& {
        return *std::ranges::find(evidence, link.evidence, &Testimony::id);
    };
    auto support =
        finding.links | std::views::filter([](const Link& link) { return link.stance == Stance::supports; });
    const Testimony& first = testimony_of(support.front());
    const Testimony& last = testimony_of(support.back());
    const Fact& fact = finding.fact;
    auto [subject, object] = names_in(store, first.id);
    if (first.subject.key != fact.subject.key) {
        std::swap(subject, object);  // It was read with the inverse predicate.
    }
    Comparand one{
        .verdict = {.assertion = {.subject = {.name = subject},
                                  .predicate = fact.predicate,
                                  .object = {.name = object},
                                  .value = first.value,
                                  .phrase = first.phrase,
                                  .aspect = fact.belief.until == open_ended ? Aspect::holds : Aspect::past,
                                  .window = {.from = fact.belief.valid_from, .to = fact.belief.valid_to},
                                  .topic = first.topic}},
        .subject = fact.subject.id,
        .object = fact.object.id,
        .referents = {referent_of(subject, fact.subject), referent_of(object, fact.object)},
        .said = std::max(day_of(first.said), day_of(last.said)),
        .sources = {first.occurrence}};
    for (const Testimony* testimony : {&first, &last}) {
        add_claim_text(store, testimony->occurrence, one.claims);
        one.context.append_range(context_of(store, testimony->id));
    }
    return one;
}

}  // namespace

NameQuestions open_names(Store& store, const Predicates& predicates, std::span<const Interpreted> claims,
                         std::string_view embedder, std::span<const Vector> vectors) {
    const auto snapshot = store.snapshot();
    Resolver resolver(store);
    NameQuestions questions;
    std::map<std::pair<DocumentId, std::string>, std::size_t> asked;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const DueClaim& claim = claims[index].claim;
        const ClaimVector vector = vectors.empty() ? ClaimVector{} : ClaimVector{embedder, vectors[index]};
        for (const auto& [name, nomination] : nominate_ends(resolver, predicates, claims[index], vector)) {
            const auto [entry, is_new] = asked.try_emplace({claim.document, name}, questions.names.size());
            if (is_new) {
                OpenName& open = questions.names.emplace_back(OpenName{.name = name});
                for (const Nominee& nominee : nomination.nominees) {
                    open.candidates.push_back(candidate_of(store, *nominee.entity));
                }
                questions.askers.emplace_back();
            }
            questions.askers[entry->second].push_back(index);
            if (auto& shown = questions.names[entry->second].claims; shown.size() <= claims_shown) {
                shown.push_back(claim.claim.text);
            }
        }
    }
    return questions;
}

std::vector<Comparand> rehearse(Store& store, const Predicates& predicates,
                                std::span<const Interpreted> claims) {
    // It is rolled back: no name is stored before the evidence that bears it.
    const auto transaction = store.transaction();
    Recorder recorder(store, predicates);
    std::vector<Comparand> assertions;
    for (const auto& [claim, made, lenders] : claims) {
        for (const Verdict& verdict : made.verdicts) {
            Assertion resolved = verdict.assertion;
            recorder.resolve_names(claim, resolved, made.referents);
            Comparand& one =
                assertions.emplace_back(Comparand{.verdict = verdict,
                                                  .subject = entity_of(store, resolved.subject.mention).id,
                                                  .object = entity_of(store, resolved.object.mention).id,
                                                  .referents = made.referents,
                                                  .claims = {claim.claim.text},
                                                  .said = day_of(claim.said),
                                                  .sources = {claim.id}});
            for (const Party& party : resolved.context) {
                one.context.push_back(entity_of(store, party.mention).id);
            }
        }
    }
    return assertions;
}

std::vector<Comparand> facts_near(Store& store, const Predicates& predicates,
                                  std::span<const Comparand> assertions) {
    std::set<std::pair<std::string, std::string>> subjects;
    std::set<std::string> others;
    std::set<SlotId> slots;
    for (const Comparand& one : assertions) {
        const Assertion& assertion = one.verdict.assertion;
        subjects.emplace(one.subject, assertion.predicate);
        others.insert(one.object);
        others.insert_range(one.context);
        slots.insert(slot_of({.subject = {.id = one.subject},
                              .object = {.key = EntityId{assertion.is_relation() ? 1 : 0}, .id = one.object},
                              .predicate = assertion.predicate,
                              .value = assertion.value},
                             predicates));
    }
    const auto snapshot = store.snapshot();
    for (const auto& [subject, predicate] : subjects) {
        slots.insert_range(slots_about(store, entity_with_id(store, subject), predicate, slots_of_subject));
    }
    for (const std::string& other : others) {
        slots.insert_range(slots_around(store, entity_with_id(store, other), slots_of_context));
    }
    std::vector<Comparand> facts;
    for (const SlotId slot : slots) {
        const std::vector<Testimony> evidence = load_slot(store, slot);
        for (const Finding& finding :
             adjudicate(evidence, predicates) | std::views::reverse | std::views::take(facts_of_slot)) {
            facts.push_back(comparand_of(store, finding, evidence));
        }
    }
    // Among equals, the model is shown the latest.
    std::ranges::stable_sort(facts, std::greater(), [](const Comparand& one) { return one.sources.front(); });
    return facts;
}

}  // namespace recount
