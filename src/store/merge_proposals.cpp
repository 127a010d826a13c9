#include "store/merge_proposals.hpp"

namespace recount {

void add_proposal(Store& store, const MergeProposal& proposal) {
    store.db().run(
        "INSERT INTO merge_proposals (first, second, reason, sure, due) VALUES (?, ?, ?, ?, 1)"
        " ON CONFLICT (first, second) DO UPDATE SET due = 1, sure = 1, reason = excluded.reason WHERE "
        "excluded.sure = 1",
        {proposal.first, proposal.second, proposal.reason, proposal.is_sure});
}

void renew_proposals(Store& store, EntityId entity) {
    for (const std::string_view query :
         {"SELECT id FROM merge_proposals WHERE first = ? ORDER BY second DESC LIMIT 1",
          "SELECT id FROM merge_proposals WHERE second = ? ORDER BY id DESC LIMIT 16"}) {
        for (const auto proposal : store.db().ids<Id<MergeProposal>>(query, {entity})) {
            store.db().run("UPDATE merge_proposals SET due = 1 WHERE id = ? AND due = 0", {proposal});
        }
    }
}

void renew_all_proposals(Store& store) {
    store.db().run("UPDATE merge_proposals SET due = 1");
}

std::vector<EntityId> take_due_proposals(Store& store) {
    auto due =
        store.db().ids<EntityId>("SELECT DISTINCT first FROM merge_proposals WHERE due = 1 ORDER BY first");
    store.db().run("UPDATE merge_proposals SET due = 0 WHERE due = 1");
    return due;
}

std::vector<MergeProposal> proposals_for(Store& store, EntityId root, std::size_t limit) {
    std::vector<MergeProposal> proposals;
    for (const sql::Row row : store.db().query(
             R"(SELECT root, reason, sure FROM (
                    SELECT e.root, p.reason, p.sure,
                           row_number() OVER (PARTITION BY e.root ORDER BY p.sure DESC, p.second DESC) AS place
                    FROM (SELECT * FROM merge_proposals WHERE first = ?1 ORDER BY second DESC LIMIT ?2 + 0) p
                    CROSS JOIN entities e ON e.id = p.second WHERE e.root != ?1) ranked
                WHERE place = 1 ORDER BY root)",
             {root, limit})) {
        proposals.push_back({root, row.id<EntityId>(0), row.text(1), row.integer(2) != 0});
    }
    return proposals;
}

void each_open_proposal(
    Store& store, const std::function<bool(const EntityName&, const EntityName&, std::string_view)>& visit) {
    for (const sql::Row row : store.db().query(
             R"(WITH apart AS (SELECT min(a.root, b.root), max(a.root, b.root) FROM decisions d
                               JOIN entities a ON a.id = d.first JOIN entities b ON b.id = d.second
                               WHERE d.kind IN ('distinct', 'unmerge')),
                ends AS (SELECT p.id, p.reason, a.root AS one, b.root AS other FROM merge_proposals p
                         CROSS JOIN entities a ON a.id = p.first CROSS JOIN entities b ON b.id = p.second)
                SELECT a.id, a.public_id, a.name, b.id, b.public_id, b.name, p.reason FROM ends p
                CROSS JOIN entities a ON a.id = p.one CROSS JOIN entities b ON b.id = p.other
                WHERE p.id IN (SELECT min(id) FROM ends GROUP BY min(one, other), max(one, other))
                AND a.id != b.id AND a.facts > 0 AND b.facts > 0 AND (min(a.id, b.id), max(a.id, b.id)) NOT IN apart
                ORDER BY min(a.facts, b.facts) DESC, a.name, b.name, p.id)")) {
        if (!visit({row.id<EntityId>(0), row.text(1), row.text(2)},
                   {row.id<EntityId>(3), row.text(4), row.text(5)}, row.view(6))) {
            return;
        }
    }
}

}  // namespace recount
