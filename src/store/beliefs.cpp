#include "store/beliefs.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount {

std::vector<Link> links_of(Store& store, FactId fact) {
    std::vector<Link> links;
    for (const sql::Row row : store.db().query(
             "SELECT evidence, stance FROM links WHERE fact = ? AND current = 1 ORDER BY evidence", {fact})) {
        links.push_back({.evidence = row.id<EvidenceId>(0),
                         .stance = from_name<Stance>(row.view(1)).value_or(Stance::supports)});
    }
    return links;
}

void replace_links(Store& store, FactId fact, std::span<const Link> before, std::span<const Link> after) {
    for (const Link& link : before) {
        if (!std::ranges::binary_search(after, link)) {
            store.db().run("UPDATE links SET current = 0 WHERE fact = ? AND evidence = ?",
                           {fact, link.evidence});
        }
    }
    for (const Link& link : after) {
        if (!std::ranges::binary_search(before, link)) {
            store.db().run(
                "INSERT INTO links VALUES (?1, ?2, ?3, 1)"
                " ON CONFLICT (fact, evidence) DO UPDATE SET stance = ?3, current = 1",
                {fact, link.evidence, name_of(link.stance)});
        }
    }
}

bool has_current_support(Store& store, FactId fact) {
    return store.db().integer(
               R"(SELECT 1 FROM links l JOIN evidence v ON v.id = l.evidence
                  WHERE l.fact = ?1 AND l.current = 1 AND l.stance = 'supports' AND v.state = 'current'
                  LIMIT 1)",
               {fact}) != 0;
}

void save_fact(Store& store, Fact& fact, SlotId slot) {
    const Belief& belief = fact.belief;
    fact.key = fact.key ? fact.key : FactId{store.db().integer("SELECT max(id) FROM facts") + 1};
    store.db().run(
        R"(INSERT INTO facts VALUES (?1, ?2, ?3, ?4, ?5, nullif(?6, 0), ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16,
                                     ?17, ?18, ?19)
           ON CONFLICT (id) DO UPDATE SET public_id = ?2, slot = ?3, subject = ?4, predicate = ?5,
               object = nullif(?6, 0), mutual = ?7, value = ?8, phrase = ?9, backend = ?10, doubted = ?11,
               believed = ?12, believed_from = ?13, valid_from = ?14, valid_to = ?15, until = ?16, support = ?17,
               against = ?18, rivals = ?19)",
        {fact.key, fact.id, slot, fact.subject.key, fact.predicate, fact.object.key, fact.is_mutual,
         fact.value, fact.phrase, fact.is_by_model ? "model" : "rules", fact.is_doubted, belief.is_believed,
         belief.believed_from.unix_ms, belief.valid_from, belief.valid_to, belief.until, belief.support,
         belief.against, join(belief.rivals, " ")});
}

void add_belief(Store& store, const Fact& fact, BeliefChange change, EvidenceId cause, Time recorded) {
    store.db().run(
        R"(INSERT INTO beliefs (fact, recorded, change, cause, believed, believed_from, valid_from, valid_to, until,
                                support, against, rivals)
           SELECT id, ?, ?, nullif(?, 0), believed, believed_from, valid_from, valid_to, until, support, against,
                  rivals FROM facts WHERE id = ?)",
        {recorded.unix_ms, name_of(change), cause, fact.key});
}

std::int64_t count_beliefs(Store& store) {
    return store.db().integer("SELECT count(*) FROM beliefs");
}

void touch_entities(Store& store, const Fact& fact, int added) {
    for (const EntityId entity : {fact.subject.key, fact.object.key}) {
        store.db().run("UPDATE entities SET facts = facts + ?, stale = 1 WHERE id = ?", {added, entity});
    }
}

std::vector<EvidenceId> record_doubt_decision(Store& store, FactId fact, bool keeps) {
    store.db().run("INSERT INTO decisions (kind, first, recorded) VALUES (?, ?, ?)",
                   {keeps ? "keep" : "drop", fact, Time::now().unix_ms});
    return store.db().ids<EvidenceId>(
        R"(SELECT v.id FROM links l JOIN evidence v ON v.id = l.evidence
           WHERE l.fact = ? AND l.current = 1 AND l.stance = 'supports' AND v.state = 'doubted'
           ORDER BY v.id)",
        {fact});
}

void distrust_facts(Store& store) {
    store.db().script(R"(
        DELETE FROM links WHERE fact NOT IN (SELECT id FROM facts);
        DELETE FROM beliefs WHERE fact NOT IN (SELECT id FROM facts);
        INSERT INTO due_slots SELECT slot FROM facts WHERE believed = 1 ON CONFLICT DO NOTHING;
        INSERT INTO due_occurrences SELECT o.id FROM evidence v JOIN occurrences o ON o.id = v.occurrence
            WHERE v.state != 'ended' AND o.current = 0 ON CONFLICT DO NOTHING;
        UPDATE entities SET facts = (SELECT count(*) FROM facts WHERE subject = entities.id AND believed = 1) +
                                    (SELECT count(*) FROM facts WHERE object = entities.id AND believed = 1))");
}

}  // namespace recount
