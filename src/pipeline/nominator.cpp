#include "pipeline/nominator.hpp"

#include <algorithm>

#include "store/entities.hpp"

namespace recount {
namespace {

// How many of the newest mentions under one key are compared.
constexpr std::size_t namesakes_read = 32;
constexpr std::size_t similar_read = 8;

}  // namespace

void Nominator::add_holder(const std::string& account, Nomination& nomination) {
    Nomination ignored;
    for (const Mention& mention : mentions(account_key(account), 1, ignored)) {
        add(mention, Tier::account, Likeness::same, {}, nomination);
    }
}

void Nominator::add_namesakes(const Sought& sought, Whereabouts where, Nomination& nomination) {
    for (const Mention& mention : mentions(alias_key(sought.name.lemma), namesakes_read, nomination)) {
        add(mention, Tier::alias, Likeness::same, where, nomination);
    }
    nomination.is_promiscuous =
        std::ranges::count(nomination.nominees, Likeness::same, &Nominee::likeness) > 1;
}

void Nominator::add_similar(const Name& name, Whereabouts where, Likeness least, Nomination& nomination) {
    std::vector<MentionId> compared;
    const auto add_alike = [&](const std::vector<Mention>& found, Tier tier) {
        for (const Mention& mention : found) {
            if (!std::ranges::contains(compared, mention.id)) {
                compared.push_back(mention.id);
                if (const Likeness likeness = likeness_to(name, mention); likeness >= least) {
                    add(mention, tier, likeness, where, nomination);
                }
            }
        }
    };
    for (const TieredKey& key : similar_keys(name)) {
        if (const auto here = present_.find(key.key.value); here != present_.end()) {
            add_alike(here->second, key.tier);
        }
        // A few of the many names under a common key would be found by luck alone. That is worth it only for
        // a word that is the whole name, or for the whole name's sound.
        const bool must_be_rare =
            key.tier == Tier::trigrams || (key.tier == Tier::words && name.words.size() > 1);
        const std::size_t count = must_be_rare ? count_mentions_under(store_, key.key, similar_read + 1) : 1;
        if (count > similar_read) {
            nomination.is_truncated = true;
        } else if (count > 0) {
            add_alike(mentions(key.key, similar_read, nomination), key.tier);
        }
    }
}

const Name& Nominator::name(const std::string& text) {
    const auto known = names_.find(text);
    return known != names_.end() ? known->second : names_.emplace(text, read_name(text)).first->second;
}

std::shared_ptr<const Entity> Nominator::entity(EntityId root) {
    auto& entity = entities_[root.value];
    if (!entity) {
        entity = std::make_shared<const Entity>(load_entity(store_, root));
    }
    return entity;
}

void Nominator::note_presence(const Mention& mention, ContextKey document) {
    if (std::exchange(document_, document) != document) {
        present_ = {};
    }
    for (const NameKey key : word_keys(name(mention.name))) {
        std::vector<Mention>& here = present_[key.value];
        if (!std::ranges::contains(here, mention.id, &Mention::id)) {
            if (here.size() == similar_read) {
                here.erase(here.begin());
            }
            here.push_back(mention);
        }
    }
}

const std::vector<Mention>& Nominator::mentions(NameKey key, std::size_t limit, Nomination& nomination) {
    const auto [entry, is_new] = mentions_.try_emplace(key.value);
    std::vector<Mention>& found = entry->second;
    // A lemma's key is read both for namesakes and, less far, for the names that contain it.
    if (is_new || (found.size() == similar_read && limit > similar_read)) {
        found = mentions_under(store_, key, limit);
    }
    nomination.is_truncated = nomination.is_truncated || found.size() >= limit;
    return found;
}

Likeness Nominator::likeness_to(const Name& sought, const Mention& mention) {
    const Likeness likeness = compare_names(sought, name(mention.name));
    return mention.alias.empty() ? likeness : std::max(likeness, compare_names(sought, name(mention.alias)));
}

void Nominator::add(const Mention& mention, Tier tier, Likeness likeness, Whereabouts where,
                    Nomination& nomination) {
    const auto known = std::ranges::find(nomination.nominees, mention.root,
                                         [](const Nominee& nominee) { return nominee.mention.root; });
    if (known == nomination.nominees.end()) {
        nomination.nominees.push_back(
            {.entity = entity(mention.root),
             .mention = mention,
             .tier = tier,
             .likeness = likeness,
             .shares_document = where.document && was_sighted(store_, mention.root, where.document),
             .shares_partner = where.partner && was_sighted(store_, mention.root, where.partner)});
    } else if (known->tier == tier && (likeness > known->likeness ||
                                       (likeness == known->likeness && mention.entity == mention.root))) {
        known->mention = mention;
        known->likeness = likeness;
    }
}

}  // namespace recount
