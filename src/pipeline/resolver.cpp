#include "pipeline/resolver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "store/entities.hpp"
#include "store/mentions.hpp"
#include "store/merge_proposals.hpp"
#include "store/profiles.hpp"
#include "store/redirects.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

constexpr std::size_t most_nominees = 8;
constexpr std::size_t nearest_profiles = 3;

bool has_holder(const Nomination& nomination) {
    return std::ranges::contains(nomination.nominees, Tier::account, &Nominee::tier);
}

MentionAudit audit_for(const Nomination& nomination, std::string_view reason, Maker maker) {
    MentionAudit audit{.maker = maker,
                       .reason = std::string(reason),
                       .is_truncated = nomination.is_truncated || nomination.nominees.size() > most_nominees,
                       .is_promiscuous = nomination.is_promiscuous};
    for (const Nominee& nominee :
         std::span(nomination.nominees).first(std::min(most_nominees, nomination.nominees.size()))) {
        audit.nominees.emplace_back(nominee.entity->name.id, name_of(nominee.tier));
    }
    return audit;
}

}  // namespace

Resolver::Resolver(Store& store) : store_(store), nominator_(store) {
    for (const std::string& name : list_owners(store)) {
        owners_.insert(read_name(name).lemma);
    }
}

Resolved Resolver::resolve(const Naming& naming) {
    if (naming.party.mention) {
        return {naming.party.mention, root_of(store_, naming.party.mention)};
    }
    Case one = open(naming);
    if (!has_holder(one.nomination)) {
        nominator_.add_namesakes(one.sought, one.where, one.nomination);
        if (needs_more_nominees(one.sought, one.nomination.nominees)) {
            search(one);
        }
    }
    return apply(one, choose(one.sought, one.nomination.nominees), Maker::rules);
}

Nomination Resolver::nominate(const Naming& naming, ClaimVector claim) {
    Case one = open(naming);
    Nomination& nomination = one.nomination;
    if (has_holder(nomination)) {
        return nomination;
    }
    nominator_.add_namesakes(one.sought, one.where, nomination);
    nominator_.add_similar(one.sought.name, one.where, Likeness::different, nomination);
    // A lemma that several entities have says less than a close name that only one has.
    std::ranges::stable_sort(nomination.nominees, std::greater(), [&](const Nominee& nominee) {
        const bool is_shared = nomination.is_promiscuous && nominee.likeness == Likeness::same;
        return std::pair(is_shared ? Likeness::similar : nominee.likeness, nominee.shares_document);
    });
    if (nomination.nominees.size() > most_nominees) {
        nomination.nominees.resize(most_nominees);
        nomination.is_truncated = true;
    }
    for (const EntityId root : entities_near(store_, claim.embedder, claim.vector, nearest_profiles)) {
        if (std::ranges::none_of(nomination.nominees,
                                 [&](const Nominee& known) { return known.mention.root == root; })) {
            nomination.nominees.push_back({.entity = nominator_.entity(root), .tier = Tier::profile});
        }
    }
    std::erase_if(nomination.nominees, [&](const Nominee& nominee) {
        return nominee.likeness != Likeness::same &&
               nominator_.name(nominee.entity->name.name).numbers != one.sought.name.numbers;
    });
    return nomination;
}

Resolved Resolver::resolve(const Naming& naming, const Nomination& nomination, const Judgement& judgement) {
    const auto is_nominated = [&](EntityId entity) {
        return std::ranges::contains(nomination.nominees, entity,
                                     [](const Nominee& one) { return one.entity->name.key; });
    };
    Case one = open(naming);
    // Where it was told from no one, or names one that it was not offered, the judgement says nothing.
    if (naming.party.mention || has_holder(one.nomination) || one.sought.account == owner_account ||
        !(judgement.entity ? is_nominated(judgement.entity)
                           : std::ranges::any_of(judgement.excluded, is_nominated))) {
        return resolve(naming);
    }
    // The store may have changed since the nomination, as when an earlier claim had the same new name.
    nominator_.add_namesakes(one.sought, one.where, one.nomination);
    const std::vector<Nominee> namesakes = std::exchange(one.nomination, nomination).nominees;
    one.is_searched = true;
    const EntityId meant = judgement.entity ? load_entity(store_, judgement.entity).name.key : EntityId{};
    for (const Nominee& namesake : namesakes) {
        if (meant ? namesake.mention.root == meant : !is_nominated(namesake.mention.root)) {
            return apply(one, {Choice::Kind::known, &namesake, judgement.reason}, Maker::model);
        }
    }
    if (meant) {
        const Nominee bearer{.entity = nominator_.entity(meant)};
        return apply(one, {Choice::Kind::joined, &bearer, judgement.reason}, Maker::model);
    }
    const Resolved resolved = apply(one, {.reason = judgement.reason}, Maker::model);
    for (const EntityId excluded : judgement.excluded) {
        if (is_nominated(excluded)) {
            decide_apart(store_, resolved.entity, excluded, Maker::model, judgement.reason);
            nominator_.forget_entity(excluded);
        }
    }
    nominator_.forget_entity(resolved.entity);
    return resolved;
}

Resolver::Case Resolver::open(const Naming& naming) {
    Case one{.naming = naming,
             .sought = {.name = nominator_.name(naming.party.name),
                        .account = account_of(naming.party.name, naming.account),
                        .uses = uses_of(naming.predicate, naming.is_subject),
                        .speaks = naming.is_speaker},
             .where = {.document = {naming.document.value}}};
    Sought& sought = one.sought;
    if (naming.account.empty() && !naming.is_speaker && (sought.uses & use::person) != 0 &&
        owners_.contains(sought.name.lemma)) {
        sought.account = owner_account;
    }
    if (!naming.partner_name.empty()) {
        sought.partner = nominator_.name(std::string(naming.partner_name)).lemma;
        one.where.partner =
            partner_context(naming.predicate, naming.is_subject,
                            naming.partner ? std::to_string(naming.partner.value) : sought.partner);
    }
    if (!sought.account.empty()) {
        nominator_.add_holder(sought.account, one.nomination);
    }
    return one;
}

void Resolver::search(Case& one) {
    if (!std::exchange(one.is_searched, true) && !is_unnamed_owner(one.naming.party.name)) {
        nominator_.add_similar(one.sought.name, one.where, Likeness::similar, one.nomination);
    }
}

Resolved Resolver::apply(Case& one, const Choice& choice, Maker maker) {
    const Party& party = one.naming.party;
    Mention mention{
        .name = party.name, .alias = accepts(party.alias) ? party.alias : "", .account = one.sought.account};
    if (choice.kind == Choice::Kind::known) {
        mention.entity = choice.nominee->mention.entity;
        mention.root = choice.nominee->mention.root;
        mention.is_joined_by_rules = choice.nominee->mention.is_joined_by_rules;
        const Mention& found = choice.nominee->mention;
        const bool is_same = std::tie(found.name, found.alias, found.account) ==
                             std::tie(mention.name, mention.alias, mention.account);
        mention.id = is_same ? found.id : find_mention(store_, mention);
    } else {
        mention.root = mention.entity = mint(one);
    }
    if (choice.kind == Choice::Kind::joined) {
        mention.root = choice.nominee->entity->name.key;
        mention.is_joined_by_rules = maker == Maker::rules;
        add_redirect(store_, mention.entity, mention.root, maker, choice.reason);
    }
    if (!mention.id) {
        record(one, mention, choice.reason, maker);
    }
    if (choice.kind != Choice::Kind::fresh) {
        const auto entity = nominator_.entity(mention.root);
        // What does not fit is more likely a slip of extraction than news.
        const Uses uses =
            (entity->uses & one.sought.uses) != 0 ? entity->uses & one.sought.uses : entity->uses;
        if (uses != entity->uses || (one.sought.speaks && !entity->speaks)) {
            set_traits(store_, mention.root, uses, entity->speaks || one.sought.speaks);
            nominator_.forget_entity(mention.root);
        }
    }
    observe(one, mention);
    return {mention.id, mention.root};
}

EntityId Resolver::mint(const Case& one) {
    const Sought& sought = one.sought;
    const auto add = [&](std::string_view lemma, std::string_view distinction) {
        return add_entity(store_, public_entity_id(lemma, distinction), one.naming.party.name, sought.uses,
                          sought.speaks);
    };
    EntityId entity = sought.account == owner_account ? add("", owner_account) : add(sought.name.lemma, "");
    if (!entity && !sought.account.empty()) {
        entity = add(sought.name.lemma, sought.account);
    }
    // The document spares a common first name from counting through all its namesakes.
    for (int ordinal = 1; !entity; ++ordinal) {
        entity =
            add(sought.name.lemma, ordinal < 10 ? std::to_string(ordinal)
                                                : fmt::format("{} {}", ordinal, one.where.document.value));
    }
    renewed_.insert(entity.value);
    return entity;
}

void Resolver::record(Case& one, Mention& mention, std::string_view reason, Maker maker) {
    if (has_holder(one.nomination) && !is_unnamed_owner(mention.name)) {
        nominator_.add_namesakes(one.sought, one.where, one.nomination);
    }
    search(one);
    mention.id = add_mention(store_, mention, audit_for(one.nomination, reason, maker));
    std::vector<MergeProposal> proposals;
    if (mention.entity == mention.root) {
        proposals = propose_merges(one.sought, mention.root, one.nomination.nominees);
    }
    if (!mention.alias.empty()) {
        Sought alias = one.sought;
        alias.name = nominator_.name(mention.alias);
        Nomination others;
        nominator_.add_namesakes(alias, one.where, others);
        proposals.append_range(propose_merges(alias, mention.root, others.nominees));
    }
    for (const MergeProposal& proposal : proposals) {
        add_proposal(store_, proposal);
    }
    const std::vector<NameKey> keys = keys_of(mention);
    add_name_keys(store_, mention.id, keys);
    for (const NameKey key : keys) {
        nominator_.forget_key(key);
    }
    improve_name(mention);
    nominator_.forget_entity(mention.root);
}

void Resolver::improve_name(const Mention& mention) {
    const std::string& offered =
        is_unnamed_owner(mention.name) && !mention.alias.empty() ? mention.alias : mention.name;
    const std::string current = load_entity_name(store_, mention.entity).name;
    if (offered != current && is_better_name(offered, current)) {
        rename_entity(store_, mention.entity, offered);
    }
}

void Resolver::observe(const Case& one, const Mention& mention) {
    bool is_news = false;
    for (const ContextKey context : {one.where.document, one.where.partner}) {
        is_news = (context && add_sighting(store_, mention.entity, context)) || is_news;
    }
    if (is_news && renewed_.insert(mention.root.value).second) {
        renew_proposals(store_, mention.root);
    }
    nominator_.note_presence(mention, one.where.document);
    part_from_partner(one, mention.root);
}

void Resolver::part_from_partner(const Case& one, EntityId entity) {
    const Naming& naming = one.naming;
    if (!naming.partner || naming.partner == entity || naming.partner_name.empty() ||
        compare_names(one.sought.name, nominator_.name(std::string(naming.partner_name))) ==
            Likeness::different ||
        std::ranges::contains(nominator_.entity(entity)->apart, naming.partner)) {
        return;
    }
    decide_apart(store_, naming.partner, entity, Maker::rules, "a claim relates the one to the other");
    nominator_.forget_entity(entity);
    nominator_.forget_entity(naming.partner);
}

}  // namespace recount
