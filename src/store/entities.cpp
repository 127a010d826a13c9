#include "store/entities.hpp"

#include <limits>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t most_mentions = 100;

/// `from` names mentions as `m` and their entities as `e`.
std::string select_mentions(std::string_view from) {
    return fmt::format(
        "SELECT m.id, m.entity, e.root, m.name, m.alias, m.account, e.merged_by = 'rules' FROM {}", from);
}

std::vector<Mention> mentions_in(sql::Rows rows) {
    std::vector<Mention> mentions;
    for (const sql::Row row : rows) {
        mentions.push_back({.id = row.id<MentionId>(0),
                            .entity = row.id<EntityId>(1),
                            .root = row.id<EntityId>(2),
                            .name = row.text(3),
                            .alias = row.text(4),
                            .account = row.text(5),
                            .is_joined_by_rules = row.integer(6) != 0});
    }
    return mentions;
}

}  // namespace

Entity load_entity(Store& store, EntityId entity) {
    sql::Database& db = store.db();
    Entity loaded;
    for (const sql::Row row :
         db.query("SELECT id, public_id, name, uses, speaks, facts, summary FROM entities"
                  " WHERE id = (SELECT root FROM entities WHERE id = ?)",
                  {entity})) {
        loaded = {.name = {.key = row.id<EntityId>(0), .id = row.text(1), .name = row.text(2)},
                  .uses = static_cast<Uses>(row.integer(3)),
                  .speaks = row.integer(4) != 0,
                  .facts = row.integer(5),
                  .summary = row.text(6)};
    }
    static const std::string of_root =
        select_mentions(fmt::format("entities e CROSS JOIN mentions m ON m.entity = e.id WHERE e.root = ?"
                                    " ORDER BY e.id, m.id LIMIT {}",
                                    most_mentions));
    loaded.mentions = mentions_in(db.query(of_root, {loaded.name.key}));
    loaded.apart = db.ids<EntityId>(
        R"(SELECT o.root FROM entities e CROSS JOIN decisions d ON d.first = e.id CROSS JOIN entities o ON o.id = d.second
           WHERE e.root = ?1 AND d.kind IN ('distinct', 'unmerge') UNION ALL
           SELECT o.root FROM entities e CROSS JOIN decisions d ON d.second = e.id CROSS JOIN entities o ON o.id = d.first
           WHERE e.root = ?1 AND d.kind IN ('distinct', 'unmerge'))",
        {loaded.name.key});
    return loaded;
}

EntityName load_entity_name(Store& store, EntityId entity) {
    for (const sql::Row row :
         store.db().query("SELECT public_id, name FROM entities WHERE id = ?", {entity})) {
        return {.key = entity, .id = row.text(0), .name = row.text(1)};
    }
    return {};
}

EntityId entity_with_id(Store& store, std::string_view public_id) {
    return {store.db().integer("SELECT id FROM entities WHERE public_id = ?", {public_id})};
}

EntityId root_of(Store& store, MentionId mention) {
    return {store.db().integer(
        "SELECT root FROM mentions m JOIN entities e ON e.id = m.entity WHERE m.id = ?", {mention})};
}

std::vector<EntityId> list_entities(Store& store, std::size_t limit) {
    return store.db().ids<EntityId>(
        "SELECT id FROM entities WHERE facts > 0 AND root = id ORDER BY facts DESC, name, public_id LIMIT ?",
        {limit});
}

void each_entity(Store& store, const std::function<void(const Entity&)>& visit) {
    const auto snapshot = store.snapshot();
    for (const sql::Row row :
         store.db().scan("SELECT id FROM entities WHERE facts > 0 AND root = id ORDER BY public_id")) {
        visit(load_entity(store, row.id<EntityId>(0)));
    }
}

std::vector<Mention> mentions_under(Store& store, NameKey key, std::size_t limit) {
    // SQLite plans a statement anew for each value that is bound to a bare LIMIT.
    static const std::string query = select_mentions(
        "name_keys k CROSS JOIN mentions m ON m.id = k.mention CROSS JOIN entities e ON e.id = m.entity"
        " WHERE k.key = ? ORDER BY k.mention DESC LIMIT ? + 0");
    return mentions_in(store.db().query(query, {key, limit}));
}

std::size_t count_mentions_under(Store& store, NameKey key, std::size_t limit) {
    return static_cast<std::size_t>(store.db().integer(
        "SELECT count(*) FROM (SELECT 1 FROM name_keys WHERE key = ? LIMIT ? + 0) found", {key, limit}));
}

std::vector<Mention> mentions_before(Store& store, MentionId before, std::size_t limit) {
    return mentions_in(store.db().query(
        select_mentions(
            "mentions m CROSS JOIN entities e ON e.id = m.entity WHERE m.id < ? ORDER BY m.id DESC LIMIT ?"),
        {before ? before.value : std::numeric_limits<std::int64_t>::max(), limit}));
}

MentionAudit audit_of(Store& store, MentionId mention) {
    MentionAudit audit;
    for (const sql::Row row :
         store.db().query("SELECT maker, reason, truncated, promiscuous, nominees FROM mentions WHERE id = ?",
                          {mention})) {
        audit = {.maker = from_name<Maker>(row.view(0)).value_or(Maker::rules),
                 .reason = row.text(1),
                 .is_truncated = row.integer(2) != 0,
                 .is_promiscuous = row.integer(3) != 0};
        const std::vector<std::string_view> words = split(row.view(4), ' ');
        for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
            audit.nominees.emplace_back(words[at], words[at + 1]);
        }
    }
    return audit;
}

bool was_sighted(Store& store, EntityId root, ContextKey context) {
    return store.db().integer(
               "SELECT 1 FROM entities e CROSS JOIN sightings s ON s.entity = e.id"
               " WHERE e.root = ? AND s.context = ? LIMIT 1",
               {root, context}) != 0;
}

std::vector<ContextKey> sightings_of(Store& store, EntityId root, bool in_documents, std::size_t limit) {
    std::vector<ContextKey> contexts;
    for (const ContextKey context : store.db().ids<ContextKey>(
             fmt::format("SELECT s.context FROM entities e CROSS JOIN sightings s ON s.entity = e.id"
                         " WHERE e.root = ? AND s.context {} 0 ORDER BY e.id, s.context LIMIT {}",
                         in_documents ? '>' : '<', limit),
             {root})) {
        if (!std::ranges::contains(contexts, context)) {
            contexts.push_back(context);
        }
    }
    return contexts;
}

}  // namespace recount
