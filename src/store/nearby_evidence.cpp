#include "store/nearby_evidence.hpp"

#include <fmt/format.h>

namespace recount {
namespace {

std::string with_mentions(std::string_view select) {
    return fmt::format(
        "WITH named AS (SELECT m.id FROM entities e CROSS JOIN mentions m ON m.entity = e.id WHERE e.root = "
        "?1) {}",
        select);
}

}  // namespace

std::vector<SlotId> slots_about(Store& store, EntityId subject, std::string_view predicate,
                                std::size_t limit) {
    return store.db().ids<SlotId>(with_mentions(R"(
        SELECT slot FROM evidence WHERE subject IN named AND state != 'ended'
        GROUP BY slot ORDER BY sum(CASE WHEN predicate = ?2 THEN 1 ELSE 0 END) > 0 DESC, max(id) DESC LIMIT ?3)"),
                                  {subject, predicate, limit});
}

std::vector<SlotId> slots_around(Store& store, EntityId entity, std::size_t limit) {
    return store.db().ids<SlotId>(with_mentions(R"(
        SELECT slot FROM evidence WHERE state != 'ended' AND id IN
            (SELECT id FROM evidence WHERE object IN named UNION SELECT evidence FROM contexts WHERE mention IN named)
        GROUP BY slot ORDER BY max(id) DESC LIMIT ?2)"),
                                  {entity, limit});
}

std::vector<std::string> context_of(Store& store, EvidenceId evidence) {
    std::vector<std::string> entities;
    for (const sql::Row row : store.db().query(
             R"(SELECT r.public_id FROM contexts c JOIN mentions m ON m.id = c.mention
                JOIN entities e ON e.id = m.entity JOIN entities r ON r.id = e.root WHERE c.evidence = ?
                ORDER BY c.mention)",
             {evidence})) {
        entities.push_back(row.text(0));
    }
    return entities;
}

std::pair<std::string, std::string> names_in(Store& store, EvidenceId evidence) {
    auto rows = store.db().query(
        "SELECT s.name, o.name FROM evidence v JOIN mentions s ON s.id = v.subject"
        " LEFT JOIN mentions o ON o.id = v.object WHERE v.id = ?",
        {evidence});
    const auto row = rows.next();
    return row ? std::pair(row->text(0), row->text(1)) : std::pair<std::string, std::string>();
}

std::vector<OccurrenceId> claims_naming(Store& store, EntityId entity, std::size_t limit) {
    return store.db().ids<OccurrenceId>(with_mentions(R"(
        SELECT DISTINCT occurrence FROM evidence WHERE (subject IN named OR object IN named) AND state = 'current'
        ORDER BY occurrence DESC LIMIT ?2)"),
                                        {entity, limit});
}

}  // namespace recount
