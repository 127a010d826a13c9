#include "store/redirects.hpp"

#include "store/entities.hpp"

namespace recount {
namespace {

void log_decision(Store& store, std::string_view kind, EntityId first, EntityId second, Maker maker,
                  std::string_view reason) {
    store.db().run(
        "INSERT INTO decisions (kind, first, second, recorded, maker, reason) VALUES (?, ?, ?, ?, ?, ?)",
        {kind, first, second, Time::now().unix_ms, name_of(maker), reason});
}

void link(Store& store, EntityId from, EntityId into, std::string_view maker) {
    store.db().run("UPDATE entities SET parent = ?, merged_by = ? WHERE id = ?", {into, maker, from});
    store.db().run("UPDATE entities SET root = ?, stale = 1 WHERE root = ?", {into, from});
}

void unlink(Store& store, EntityId member) {
    store.db().run("UPDATE entities SET parent = NULL, merged_by = '' WHERE id = ?", {member});
    store.db().run(
        R"(WITH RECURSIVE below (id) AS (SELECT ?1 UNION SELECT e.id FROM below JOIN entities e ON e.parent = below.id)
           UPDATE entities SET root = ?1, stale = 1 WHERE id IN below)",
        {member});
}

}  // namespace

void add_redirect(Store& store, EntityId from, EntityId into, Maker maker, std::string_view reason) {
    log_decision(store, "merge", from, into, maker, reason);
    link(store, from, into, name_of(maker));
}

void remove_redirect(Store& store, EntityId member) {
    const EntityId parent{store.db().integer("SELECT parent FROM entities WHERE id = ?", {member})};
    log_decision(store, "unmerge", member, parent, Maker::user, "");
    unlink(store, member);
}

void decide_apart(Store& store, EntityId first, EntityId second, Maker maker, std::string_view reason) {
    log_decision(store, "distinct", first, second, maker, reason);
}

void replay_redirects(Store& store) {
    store.db().run(
        "UPDATE entities SET root = id, parent = NULL, merged_by = '' WHERE root != id OR parent IS NOT "
        "NULL");
    for (const sql::Row row : store.db().query("SELECT kind, first, second, maker FROM decisions WHERE kind "
                                               "IN ('merge', 'unmerge') ORDER BY id")) {
        if (row.view(0) == "merge") {
            link(store, row.id<EntityId>(1), row.id<EntityId>(2), row.view(3));
        } else {
            unlink(store, row.id<EntityId>(1));
        }
    }
}

std::vector<EntityName> members_of(Store& store, EntityId root) {
    std::vector<EntityName> members;
    for (const sql::Row row : store.db().query(
             "SELECT id, public_id, name FROM entities WHERE root = ?1 AND id != ?1 ORDER BY id", {root})) {
        members.push_back({.key = row.id<EntityId>(0), .id = row.text(1), .name = row.text(2)});
    }
    return members;
}

std::vector<EntityDecision> decisions_about(Store& store, EntityId root) {
    std::vector<EntityDecision> decisions;
    for (const sql::Row row : store.db().query(
             R"(WITH members AS (SELECT id FROM entities WHERE root = ?)
                SELECT kind, first, second, maker, reason, recorded FROM decisions
                WHERE (first IN members OR second IN members) AND kind IN ('merge', 'unmerge', 'distinct') ORDER BY id)",
             {root})) {
        decisions.push_back({.kind = row.text(0),
                             .first = load_entity_name(store, row.id<EntityId>(1)),
                             .second = load_entity_name(store, row.id<EntityId>(2)),
                             .maker = row.text(3),
                             .reason = row.text(4),
                             .recorded = {.unix_ms = row.integer(5)}});
    }
    return decisions;
}

}  // namespace recount
