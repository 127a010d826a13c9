#include "store/mentions.hpp"

#include "base/text.hpp"

namespace recount {

EntityId add_entity(Store& store, std::string_view public_id, std::string_view name, Uses uses, bool speaks) {
    const EntityId key{store.db().integer("SELECT max(id) FROM entities") + 1};
    return store.db().insert<EntityId>(
        "INSERT INTO entities (id, root, public_id, name, uses, speaks) VALUES (?1, ?1, ?, ?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        {key, public_id, name, uses, speaks});
}

void set_traits(Store& store, EntityId entity, Uses uses, bool speaks) {
    store.db().run("UPDATE entities SET uses = ?, speaks = ? WHERE id = ?", {uses, speaks, entity});
}

void rename_entity(Store& store, EntityId entity, std::string_view name) {
    store.db().run("UPDATE entities SET name = ?, stale = 1 WHERE id = ?", {name, entity});
    store.db().run(
        "UPDATE entities SET stale = 1 WHERE id IN (SELECT object FROM facts WHERE subject = ?1 AND believed "
        "= 1"
        " UNION ALL SELECT subject FROM facts WHERE object = ?1 AND believed = 1)",
        {entity});
}

MentionId find_mention(Store& store, const Mention& like) {
    return {store.db().integer(
        "SELECT id FROM mentions WHERE entity = ? AND name = ? AND alias = ? AND account = ?",
        {like.entity, like.name, like.alias, like.account})};
}

MentionId add_mention(Store& store, const Mention& mention, const MentionAudit& audit) {
    std::vector<std::string> nominees;
    for (const auto& [id, tier] : audit.nominees) {
        nominees.insert(nominees.end(), {id, tier});
    }
    return store.db().insert<MentionId>(
        "INSERT INTO mentions (entity, name, alias, account, maker, reason, nominees, truncated, promiscuous)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {mention.entity, mention.name, mention.alias, mention.account, name_of(audit.maker), audit.reason,
         join(nominees, " "), audit.is_truncated, audit.is_promiscuous});
}

void add_name_keys(Store& store, MentionId mention, std::span<const NameKey> keys) {
    for (const NameKey key : keys) {
        store.db().run("INSERT INTO name_keys VALUES (?, ?) ON CONFLICT DO NOTHING", {key, mention});
    }
}

void clear_name_keys(Store& store) {
    store.db().run("DELETE FROM name_keys");
}

bool add_sighting(Store& store, EntityId entity, ContextKey context) {
    return store.db().change("INSERT INTO sightings VALUES (?, ?) ON CONFLICT DO NOTHING",
                             {entity, context}) > 0;
}

}  // namespace recount
