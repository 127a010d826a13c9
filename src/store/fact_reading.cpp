#include "store/fact_reading.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

// In all of these, `f` is the fact and `b` its belief: the fact's own row, or one of the log.
constexpr std::string_view fact_columns = R"(
    f.id, f.public_id, s.id, s.public_id, s.name, f.predicate, o.id, o.public_id, o.name, f.value, f.phrase,
    f.mutual, f.backend = 'model', f.doubted, {0}.believed, {0}.believed_from, {0}.valid_from, {0}.valid_to,
    {0}.until, {0}.support, {0}.against, {0}.rivals)";
constexpr std::string_view ends =
    "CROSS JOIN entities s ON s.id = f.subject LEFT JOIN entities o ON o.id = f.object";
constexpr std::string_view logged_invalidation = R"(
    CASE WHEN b.believed = 0 THEN b.recorded ELSE (SELECT min(recorded) FROM beliefs WHERE fact = f.id
    AND id > b.id AND change NOT IN ('recounted', 'disputed')) END)";
constexpr int fact_column_count = 23;

/// Its first parameter is the time of belief, which is null for now.
std::string select_facts(bool is_past, std::string_view rest) {
    if (!is_past) {
        return fmt::format(
            "SELECT {}, CASE WHEN f.believed = 0 THEN (SELECT max(recorded) FROM beliefs WHERE fact = f.id) "
            "END"
            " FROM facts f {} WHERE ?1 IS NULL AND {}",
            fmt::format(fact_columns, "f"), ends, replace_all(rest, "b.", "f."));
    }
    return fmt::format(
        "SELECT {}, {} FROM facts f CROSS JOIN beliefs b"
        " ON b.id = (SELECT max(id) FROM beliefs WHERE fact = f.id AND recorded <= ?1) {} WHERE {}",
        fmt::format(fact_columns, "b"), logged_invalidation, ends, rest);
}

Fact read_fact(const sql::Row& row) {
    Fact fact{
        .key = row.id<FactId>(0),
        .id = row.text(1),
        .subject = {.key = row.id<EntityId>(2), .id = row.text(3), .name = row.text(4)},
        .predicate = row.text(5),
        .object = {.key = row.id<EntityId>(6), .id = row.text(7), .name = row.text(8)},
        .value = row.text(9),
        .phrase = row.text(10),
        .is_mutual = row.integer(11) != 0,
        .is_by_model = row.integer(12) != 0,
        .is_doubted = row.integer(13) != 0,
        .belief = {.is_believed = row.integer(14) != 0,
                   .believed_from = {.unix_ms = row.integer(15)},
                   .valid_from = row.text(16),
                   .valid_to = row.text(17),
                   .until = row.text(18),
                   .support = row.integer(19),
                   .against = row.integer(20)},
        .invalidated_at = row.is_null(22) ? std::nullopt : std::optional(Time{.unix_ms = row.integer(22)})};
    if (!row.view(21).empty()) {
        fact.belief.rivals = split(row.view(21), ' ') | std::ranges::to<std::vector<std::string>>();
    }
    return fact;
}

std::vector<Fact> read_facts(sql::Rows rows) {
    std::vector<Fact> facts;
    for (const sql::Row row : rows) {
        facts.push_back(read_fact(row));
    }
    return facts;
}

/// What was believed before a merge is filed under the entities that were merged, and what was believed
/// during one that is now undone, under the entity that they were merged into.
std::vector<EntityId> with_members(Store& store, std::span<const EntityId> entities, Time believed_at) {
    constexpr std::string_view select = R"(
        WITH RECURSIVE filed (id) AS (
            SELECT id FROM entities WHERE root = ?1
            UNION SELECT d.second FROM filed CROSS JOIN decisions d ON d.id = (
                SELECT max(id) FROM decisions
                WHERE first = filed.id AND kind IN ('merge', 'unmerge') AND recorded <= ?2)
            WHERE d.kind = 'merge')
        SELECT id FROM filed)";
    std::vector<EntityId> all;
    for (const EntityId entity : entities) {
        all.append_range(store.db().ids<EntityId>(select, {entity, believed_at.unix_ms}));
    }
    return all;
}

std::vector<Fact> list_in_tense(Store& store, const FactFilter& filter, std::string_view tense,
                                std::string_view today, std::size_t limit) {
    const auto list = [&](std::string_view end, EntityId entity) {
        const std::string rest = fmt::format(
            "{} AND b.believed = 1 AND {} AND b.until >= ?4 AND (?4 = '' OR substr(b.valid_from, 1, 10) <= "
            "?4)"
            " AND (?5 = '' OR f.predicate = ?5) AND (?6 = 0 OR f.object IS NOT NULL)"
            " ORDER BY b.until DESC, b.support DESC, f.id DESC LIMIT ?7",
            end, tense);
        return read_facts(store.db().query(select_facts(filter.believed_at.has_value(), rest),
                                           {sql::instant_of(filter.believed_at), entity, today, filter.at,
                                            filter.predicate, filter.only_relations, limit}));
    };
    if (filter.entities.empty()) {
        return list("?2 = 0", {});
    }
    std::vector<Fact> facts;
    for (const EntityId entity :
         filter.believed_at ? with_members(store, filter.entities, *filter.believed_at) : filter.entities) {
        facts.append_range(list("f.subject = ?2", entity));
        facts.append_range(list("f.object = ?2 AND f.mutual = 0", entity));
    }
    std::ranges::sort(facts, std::greater{}, [](const Fact& fact) {
        return std::tie(fact.belief.until, fact.belief.support, fact.key);
    });
    facts.erase(std::ranges::unique(facts, {}, &Fact::key).begin(), facts.end());
    facts.resize(std::min(facts.size(), limit));
    return facts;
}

}  // namespace

bool FactFilter::admits(const Fact& fact) const {
    const Belief& belief = fact.belief;
    const bool has_entity = entities.empty() || std::ranges::contains(entities, fact.subject.key) ||
                            (std::ranges::contains(entities, fact.object.key) && !fact.is_mutual);
    return belief.is_believed && has_entity && (predicate.empty() || predicate == fact.predicate) &&
           (!only_relations || fact.object.key) &&
           (at.empty() || (belief.until >= at && belief.valid_from.substr(0, at.size()) <= at));
}

std::vector<Fact> list_facts(Store& store, const FactFilter& filter, std::string_view today,
                             std::size_t limit) {
    const auto snapshot = store.snapshot();
    std::vector<Fact> facts;
    for (const std::string_view tense :
         {"b.until >= ?3 AND substr(b.valid_from, 1, 10) <= ?3",
          "b.until >= ?3 AND substr(b.valid_from, 1, 10) > ?3", "b.until < ?3"}) {
        if (facts.size() < limit) {
            facts.append_range(list_in_tense(store, filter, tense, today, limit - facts.size()));
        }
    }
    return facts;
}

void each_fact(Store& store, const std::function<void(const Fact&)>& visit) {
    const auto snapshot = store.snapshot();
    for (const sql::Row row : store.db().scan(select_facts(false, "f.believed = 1 ORDER BY f.public_id"),
                                              sql::Values{std::nullopt})) {
        visit(read_fact(row));
    }
}

std::vector<Fact> doubted_facts(Store& store, std::size_t limit) {
    return read_facts(
        store.db().query(select_facts(false, "f.doubted = 1 ORDER BY f.id LIMIT ?2"), {std::nullopt, limit}));
}

std::vector<Fact> believed_facts_in(Store& store, SlotId slot) {
    static const std::string select = select_facts(false, "f.slot = ?2 AND f.believed = 1 ORDER BY f.id");
    return read_facts(store.db().query(select, {std::nullopt, slot}));
}

std::optional<Fact> find_fact(Store& store, std::string_view public_id, std::optional<Time> believed_at) {
    static const std::string now = select_facts(false, "f.public_id = ?2");
    static const std::string then = select_facts(true, "f.public_id = ?2");
    return store.db()
        .query(believed_at ? then : now, {sql::instant_of(believed_at), public_id})
        .next()
        .transform(read_fact);
}

std::vector<std::string> facts_of_claim(Store& store, OccurrenceId occurrence) {
    std::vector<std::string> ids;
    for (const sql::Row row : store.db().query(
             R"(SELECT f.public_id FROM evidence v CROSS JOIN links l ON l.evidence = v.id
                CROSS JOIN facts f ON f.id = l.fact WHERE v.occurrence = ? AND l.stance = 'supports'
                GROUP BY f.id ORDER BY min(v.id), f.id)",
             {occurrence})) {
        ids.push_back(row.text(0));
    }
    return ids;
}

std::vector<std::pair<std::string, std::int64_t>> count_predicates(Store& store) {
    std::vector<std::pair<std::string, std::int64_t>> counts;
    for (const sql::Row row : store.db().query("SELECT predicate, count(*) FROM facts WHERE believed = 1 "
                                               "GROUP BY predicate ORDER BY 2 DESC, 1")) {
        counts.emplace_back(row.text(0), row.integer(1));
    }
    return counts;
}

std::vector<Grounds> grounds_of(Store& store, FactId fact, std::size_t limit) {
    std::vector<Grounds> grounds;
    for (const sql::Row row : store.db().query(
             R"(SELECT v.occurrence, l.stance, l.current, v.state, v.aspect, v.backend, v.reason
                FROM links l JOIN evidence v ON v.id = l.evidence JOIN occurrences o ON o.id = v.occurrence
                WHERE l.fact = ? ORDER BY l.current DESC, l.stance = 'supports', v.aspect = 'holds',
                         o.asserted NULLS FIRST, o.id, v.id LIMIT ?)",
             {fact, limit})) {
        grounds.push_back({.occurrence = row.id<OccurrenceId>(0),
                           .stance = from_name<Stance>(row.view(1)).value_or(Stance::supports),
                           .counts = row.integer(2) != 0,
                           .state = from_name<EvidenceState>(row.view(3)).value_or(EvidenceState::ended),
                           .aspect = from_name<Aspect>(row.view(4)).value_or(Aspect::holds),
                           .backend = row.text(5),
                           .reason = row.text(6)});
    }
    return grounds;
}

std::vector<LoggedBelief> read_log(Store& store, const LogRange& range) {
    // Times rise with the keys, so the first row that is late enough is where to start.
    const std::string select = fmt::format(
        R"(SELECT {}, {}, b.id, b.recorded, b.change, (SELECT occurrence FROM evidence WHERE id = b.cause)
           FROM beliefs b CROSS JOIN facts f ON f.id = b.fact {}
           WHERE {} AND b.id > ?2
           AND b.id >= (SELECT id FROM beliefs WHERE recorded >= ?3 ORDER BY recorded, id LIMIT 1)
           AND (?4 = '[]' OR EXISTS (SELECT 1 FROM json_each(?4)
                                     WHERE value = s.root OR (value = o.root AND f.mutual = 0)))
           ORDER BY b.id LIMIT ?5)",
        fmt::format(fact_columns, "b"), logged_invalidation, ends, range.fact ? "b.fact = ?1" : "?1 = 0");
    const Json entities = Json::array_of(range.entities, [](EntityId entity) { return entity.value; });
    std::vector<LoggedBelief> log;
    for (const sql::Row row : store.db().query(
             select, {range.fact, range.after_number, range.since.unix_ms, entities.text(), range.limit})) {
        log.push_back(
            {.number = row.integer(fact_column_count),
             .recorded = {.unix_ms = row.integer(fact_column_count + 1)},
             .change =
                 from_name<BeliefChange>(row.view(fact_column_count + 2)).value_or(BeliefChange::revised),
             .cause = row.id<OccurrenceId>(fact_column_count + 3),
             .fact = read_fact(row)});
    }
    return log;
}

}  // namespace recount
