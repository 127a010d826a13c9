#include "query/entities.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "entities/keys.hpp"
#include "entities/likeness.hpp"
#include "store/entities.hpp"

namespace recount {
namespace {

constexpr std::size_t read_for_each_key = 500;
/// Keys miss a word that is badly misspelt or cut short, so this many of the newest names are compared too.
constexpr std::size_t newest_read = 10'000;

std::vector<Mention> mentions_called(Store& store, std::string_view name) {
    const std::string account =
        ascii_lower(trim(name)) == "me" ? std::string(owner_account) : account_of(name, "");
    std::vector<Mention> found;
    if (!account.empty()) {
        found = mentions_under(store, account_key(account), 1);
    }
    return found.empty() ? mentions_under(store, alias_key(read_name(name).lemma), read_for_each_key) : found;
}

}  // namespace

std::vector<EntityName> find_entities(Store& store, std::string_view name) {
    const auto snapshot = store.snapshot();
    if (const EntityId entity = entity_with_id(store, trim(name))) {
        return {load_entity(store, entity).name};
    }
    std::map<EntityId, Entity> own;
    std::map<EntityId, Entity> borrowed;
    for (const Mention& mention : mentions_called(store, name)) {
        (mention.is_joined_by_rules ? borrowed : own).emplace(mention.root, load_entity(store, mention.root));
    }
    // "Voss" is whoever is called just that, before those for whom it once stood in some context.
    if (std::ranges::none_of(own, [](const auto& entry) { return entry.second.facts > 0; })) {
        own.merge(borrowed);
    }
    std::vector<const Entity*> ranked;
    ranked.reserve(own.size());
    for (const auto& [root, entity] : own) {
        ranked.push_back(&entity);
    }
    std::ranges::stable_sort(ranked, std::greater(), &Entity::facts);
    std::vector<EntityName> found;
    std::ranges::transform(ranked, std::back_inserter(found), &Entity::name);
    return found;
}

std::vector<EntityName> find_similar_entities(Store& store, std::string_view name, std::size_t limit) {
    const auto snapshot = store.snapshot();
    const Name typed = read_name(name);
    std::vector<Mention> mentions = mentions_before(store, {}, newest_read);
    if (mentions.size() == newest_read) {
        mentions.append_range(mentions_called(store, name));
        for (const TieredKey& key : similar_keys(typed)) {
            mentions.append_range(mentions_under(store, key.key, read_for_each_key));
        }
    }
    std::map<EntityId, double> scores;
    for (const Mention& mention : mentions) {
        const double score = std::max(match_typed(typed, read_name(mention.name)),
                                      match_typed(typed, read_name(mention.alias)));
        if (score > 0) {
            scores[mention.root] = std::max(scores[mention.root], score);
        }
    }
    std::vector<std::pair<double, Entity>> ranked;
    for (const auto& [root, score] : scores) {
        if (Entity entity = load_entity(store, root); entity.facts > 0) {
            ranked.emplace_back(score, std::move(entity));
        }
    }
    std::ranges::stable_sort(ranked, std::greater(),
                             [](const auto& one) { return std::pair(one.first, one.second.facts); });
    std::vector<EntityName> found;
    for (const auto& [score, entity] : std::span(ranked).first(std::min(limit, ranked.size()))) {
        found.push_back(entity.name);
    }
    return found;
}

std::vector<EntityName> find_merged_entities(Store& store, std::string_view name) {
    const auto snapshot = store.snapshot();
    if (const EntityId entity = entity_with_id(store, trim(name))) {
        const bool is_merged = load_entity(store, entity).name.key != entity;
        return is_merged ? std::vector{load_entity_name(store, entity)} : std::vector<EntityName>();
    }
    std::vector<EntityName> found;
    for (const Mention& mention : mentions_called(store, name)) {
        if (mention.entity != mention.root &&
            !std::ranges::contains(found, mention.entity, &EntityName::key)) {
            found.push_back(load_entity_name(store, mention.entity));
        }
    }
    return found;
}

}  // namespace recount
