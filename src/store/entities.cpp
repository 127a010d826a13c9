#include "store/entities.hpp"

#include "base/text.hpp"
#include "store/analyser/fold.hpp"

namespace recount {
namespace {

std::string lemma_of(std::string_view name) {
    return ascii_lower(one_line(fold_text(name)));
}

std::vector<EntityName> names_in(sql::Rows rows) {
    std::vector<EntityName> found;
    for (const sql::Row row : rows) {
        found.push_back({row.id<EntityId>(0), row.text(1), row.text(2)});
    }
    return found;
}

}  // namespace

std::vector<EntityName> find_entities(Store& store, std::string_view name) {
    return names_in(store.db().query(
        "SELECT id, public_id, name FROM entities WHERE id IN (SELECT root FROM entities WHERE public_id = ?1"
        " OR id IN (SELECT entity FROM mentions WHERE lemma = ?2 OR (?2 = 'me' AND account = 'owner')))"
        " ORDER BY facts DESC, id",
        {name, lemma_of(name)}));
}

std::vector<EntityName> find_similar_entities(Store& store, std::string_view name, std::size_t limit) {
    return names_in(store.db().query(
        "SELECT id, public_id, name FROM entities WHERE id IN (SELECT root FROM entities WHERE id IN"
        " (SELECT entity FROM mentions WHERE lemma >= ?1 AND lemma < ?1 || 'zzz' LIMIT ?2))",
        {utf8_prefix(lemma_of(name), 3), limit}));
}

MentionId put_mention(Store& store, std::string_view name, std::string_view account) {
    sql::Database& db = store.db();
    const std::string lemma = lemma_of(name);
    EntityId entity;
    if (!account.empty()) {
        entity.value = db.integer("SELECT entity FROM mentions WHERE account = ?", {account});
    }
    if (!entity) {
        entity.value = db.integer("SELECT entity FROM mentions WHERE lemma = ?", {lemma});
    }
    if (!entity) {
        entity = db.insert<EntityId>("INSERT INTO entities (public_id, name, root) VALUES (?, ?, 0)",
                                     {"ent_" + sha256(lemma).abbreviated(16), name});
        db.run("UPDATE entities SET root = id WHERE id = ?", {entity});
    }
    const MentionId known{db.integer("SELECT id FROM mentions WHERE entity = ? AND name = ? AND +account = ?",
                                     {entity, name, account})};
    return known ? known
                 : db.insert<MentionId>(
                       "INSERT INTO mentions (entity, name, lemma, account) VALUES (?, ?, ?, ?)",
                       {entity, name, lemma, account});
}

EntityId root_of(Store& store, MentionId mention) {
    return {store.db().integer(
        "SELECT root FROM mentions m JOIN entities e ON e.id = m.entity WHERE m.id = ?", {mention})};
}

void set_all_stale(Store& store, bool stale) {
    store.db().run("UPDATE entities SET stale = ?1 WHERE stale <> ?1", {stale});
}

}  // namespace recount
