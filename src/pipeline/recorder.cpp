#include "pipeline/recorder.hpp"

#include <algorithm>
#include <cstring>

#include "facts/adjudicate.hpp"
#include "store/entities.hpp"

namespace recount {
namespace {

std::int64_t hash_of(const Assertion& one, bool is_by_model) {
    const Digest digest =
        hash_fields({is_by_model ? "model" : "rules", one.subject.name, one.predicate, one.object.name,
                     one.value, one.phrase, one.topic, name_of(one.aspect), one.window.from, one.window.to,
                     name_of(one.window.kind), one.former.from, one.former.to});
    std::int64_t hash = 0;
    std::memcpy(&hash, digest.data.data(), sizeof hash);
    return hash;
}

bool can_name(const Party& party, const DueClaim& claim) {
    return party.mention || party.name == claim.speaker || Resolver::accepts(party.name);
}

/// A marriage ends on either side, so each side has a fact of its own.
void add_mirrors(std::vector<Verdict>& verdicts, const Predicates& predicates) {
    for (std::size_t index = 0, size = verdicts.size(); index < size; ++index) {
        const Assertion& assertion = verdicts[index].assertion;
        if (assertion.is_relation() && predicates.find(assertion.predicate).predicate.is_mutual) {
            Verdict mirror = verdicts[index];
            std::swap(mirror.assertion.subject, mirror.assertion.object);
            verdicts.push_back(std::move(mirror));
        }
    }
}

}  // namespace

void Recorder::record(const DueClaim& claim, std::vector<Verdict> verdicts, bool is_by_model,
                      std::span<const Referent> referents) {
    std::erase_if(verdicts, [&](const Verdict& verdict) {
        const Assertion& one = verdict.assertion;
        return one.subject.name.empty() || !can_name(one.subject, claim) ||
               (one.is_relation() && !can_name(one.object, claim));
    });
    add_mirrors(verdicts, predicates_);
    const std::vector<StoredEvidence> known = evidence_of(store_, claim.id);
    std::vector<std::int64_t> hashes;
    for (Verdict& verdict : verdicts) {
        const std::int64_t hash = hash_of(verdict.assertion, is_by_model);
        if (!std::ranges::contains(hashes, hash) &&
            !std::ranges::contains(known, hash, &StoredEvidence::hash)) {
            add(claim,
                {.assertion = std::move(verdict.assertion),
                 .hash = hash,
                 .is_by_model = is_by_model,
                 .reason = std::move(verdict.reason)},
                referents);
        }
        hashes.push_back(hash);
    }
    for (const StoredEvidence& evidence : known) {
        if (std::ranges::contains(hashes, evidence.hash)) {
            set_evidence_state(store_, evidence.id, EvidenceState::current);
        } else if (evidence.state == EvidenceState::current) {
            set_evidence_state(store_, evidence.id, EvidenceState::doubted);
        }
    }
}

void Recorder::add(const DueClaim& claim, EvidenceWrite write, std::span<const Referent> referents) {
    Assertion& assertion = write.assertion;
    std::erase_if(assertion.context, [&](const Party& party) { return !can_name(party, claim); });
    resolve_names(claim, assertion, referents);
    write.slot = slot_of({.subject = entity_of(store_, assertion.subject.mention),
                          .object = entity_of(store_, assertion.object.mention),
                          .predicate = assertion.predicate,
                          .value = assertion.value,
                          .topic = assertion.topic,
                          .aspect = assertion.aspect},
                         predicates_);
    add_evidence(store_, claim, write);
}

void Recorder::resolve_names(const DueClaim& claim, Assertion& assertion,
                             std::span<const Referent> referents) {
    each_naming(assertion, claim, predicates_, [&](Party& party, const Naming& naming) {
        const auto referent = std::ranges::find(referents, party.name, &Referent::name);
        const Resolved resolved =
            referent == referents.end() ? resolver_.resolve(naming) : resolve(naming, *referent);
        party.mention = resolved.mention;
        return resolved.entity;
    });
}

/// The verdict is on the nominees that the model saw, and says nothing of entities that are newer.
Resolved Recorder::resolve(const Naming& naming, const Referent& referent) {
    Nomination nomination = resolver_.nominate(naming);
    const std::vector<Nominee> todays = std::exchange(nomination.nominees, {});
    Judgement judgement{.reason = referent.reason};
    for (const std::string& id : referent.nominees) {
        const EntityId key = entity_with_id(store_, id);
        if (!key) {
            continue;
        }
        const auto entity = std::make_shared<const Entity>(load_entity(store_, key));
        const auto known = std::ranges::find(todays, entity->name.key,
                                             [](const Nominee& one) { return one.entity->name.key; });
        nomination.nominees.push_back(known == todays.end() ? Nominee{.entity = entity, .tier = Tier::profile}
                                                            : *known);
        if (referent.entity.empty()) {
            judgement.excluded.push_back(entity->name.key);
        } else if (referent.entity == id) {
            judgement.entity = entity->name.key;
        }
    }
    return resolver_.resolve(naming, nomination, judgement);
}

void each_naming(Assertion& assertion, const DueClaim& claim, const Predicates& predicates,
                 const std::function<EntityId(Party&, const Naming&)>& visit) {
    const auto name = [&](Party& party, Naming naming) {
        naming.party = party;
        naming.is_speaker = party.name == claim.speaker;
        naming.account = naming.is_speaker ? std::string_view(claim.account) : std::string_view();
        naming.claim = claim.claim.text;
        naming.document = claim.document;
        return visit(party, naming);
    };
    const auto [predicate, is_inverse] = predicates.find(assertion.predicate);
    const EntityId subject =
        name(assertion.subject,
             {.predicate = predicate.name, .is_subject = !is_inverse, .partner_name = assertion.object.name});
    if (assertion.is_relation()) {
        name(assertion.object, {.predicate = predicate.name,
                                .is_subject = is_inverse,
                                .partner = subject,
                                .partner_name = assertion.subject.name});
    }
    for (Party& party : assertion.context) {
        name(party, {.partner = subject});
    }
}

void retract(Store& store, const DueClaim& claim) {
    for (const StoredEvidence& evidence : evidence_of(store, claim.id)) {
        if (!claim.text_stands) {
            set_evidence_state(store, evidence.id, EvidenceState::ended);
        } else if (evidence.state == EvidenceState::current) {
            set_evidence_state(store, evidence.id, EvidenceState::doubted);
        }
    }
}

}  // namespace recount
