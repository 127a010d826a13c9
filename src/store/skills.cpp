#include "store/skills.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "store/curation.hpp"
#include "store/passages.hpp"

namespace recount {
namespace {

constexpr std::string_view epoch_property = "skills epoch";
constexpr std::size_t id_length = 16;

std::vector<std::string> lines_of(std::string_view text) {
    return text.empty() ? std::vector<std::string>()
                        : split(text, '\n') | std::ranges::to<std::vector<std::string>>();
}

Skill read_skill(const sql::Row& row, const Curation& curation) {
    Skill skill{.key = row.text(0),
                .id = "skl_" + sha256(row.view(0)).abbreviated(id_length),
                .name = row.text(1),
                .domain = row.text(2),
                .scored_level = static_cast<int>(row.integer(3)),
                .confidence = row.real(4),
                .first_seen = row.time(5),
                .last_seen = row.time(7),
                .evidence = row.integer(9),
                .documents = row.integer(10),
                .ties = row.integer(11),
                .related = lines_of(row.view(12)),
                .reasons = lines_of(row.view(13)),
                .is_by_model = row.integer(14) != 0};
    skill.is_hidden = curation.hidden.contains(skill.key);
    skill.is_locked = curation.locks.contains(skill.key);
    skill.level = skill.is_locked ? curation.locks.at(skill.key) : skill.scored_level;
    if (const auto name = curation.names.find(skill.key); name != curation.names.end()) {
        skill.name = name->second;
    }
    return skill;
}

void put_skill(Store& store, const Skill& skill) {
    store.db().run("DELETE FROM skills WHERE key = ?", {skill.key});
    store.db().run(
        "INSERT INTO skills VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {skill.key, skill.name, skill.domain, skill.scored_level, skill.confidence,
         sql::instant_of(skill.first_seen), sql::offset_of(skill.first_seen),
         sql::instant_of(skill.last_seen), sql::offset_of(skill.last_seen), skill.evidence, skill.documents,
         skill.ties, join(skill.related, "\n"), join(skill.reasons, "\n"), skill.is_by_model});
}

}  // namespace

std::vector<Skill> list_skills(Store& store) {
    const auto snapshot = store.snapshot();
    const Curation curation = load_curation(store);
    std::vector<Skill> skills;
    std::int64_t most_ties = 1;
    for (const sql::Row row : store.db().query("SELECT * FROM skills")) {
        skills.push_back(read_skill(row, curation));
        most_ties = std::max(most_ties, skills.back().ties);
    }
    for (Skill& skill : skills) {
        // On a linear scale, one main language would leave all else near zero.
        skill.centrality = std::round(100 * std::log1p(skill.ties) / std::log1p(most_ties)) / 100;
    }
    std::ranges::sort(skills, {}, [](const Skill& skill) {
        return std::tuple(std::string_view(skill.domain), -skill.level, -skill.evidence,
                          std::string_view(skill.key));
    });
    return skills;
}

std::vector<CitedRecord> records_of(Store& store, const Skill& skill, std::size_t limit) {
    const auto snapshot = store.snapshot();
    return records_of(
        store, store.db().ids<CandidateId>("SELECT id FROM candidates WHERE skill = ?", {skill.key}), limit);
}

std::vector<CitedRecord> records_of(Store& store, const std::vector<CandidateId>& candidates,
                                    std::size_t limit) {
    const Json keys = Json::array_of(candidates, [](CandidateId id) { return id.value; });
    std::vector<CitedRecord> records;
    for (const sql::Row row : store.db().query(
             R"(WITH once AS (
                    SELECT c.name, v.type, v.confidence, v.time, v.time_offset, v.by_model, v.part,
                           v.passage, v.start, v.stop, v.document,
                           CASE WHEN v.type IN ('mentioned', 'planned', 'self_claimed') THEN 3
                                WHEN v.type IN ('researched', 'studied') OR v.confidence < ?3 THEN 2
                                WHEN v.type = 'used' THEN 1 ELSE 0 END AS weakness,
                           row_number() OVER (PARTITION BY v.text, v.start ORDER BY v.part, c.id) AS place
                    FROM candidates c CROSS JOIN skill_evidence v ON v.candidate = c.id
                    WHERE c.id IN (SELECT value FROM json_each(?1)))
                SELECT * FROM once WHERE place = 1
                ORDER BY weakness / 2,
                         row_number() OVER (PARTITION BY document ORDER BY weakness, time DESC NULLS LAST, part, start),
                         weakness, time DESC NULLS LAST, part, start LIMIT ?2)",
             {keys.text(), limit, firm_confidence})) {
        std::optional<Passage> passage =
            load_passage(store, {.part = row.id<PartId>(6), .start = row.integer(7)});
        if (!passage) {
            continue;
        }
        const Span within{.start = row.size(8) - row.size(7), .end = row.size(9) - row.size(7)};
        records.push_back(
            {.candidate = row.text(0),
             .type = from_name<EvidenceType>(row.view(1)).value_or(EvidenceType::mentioned),
             .confidence = row.real(2),
             .time = row.time(3),
             .is_by_model = row.integer(5) != 0,
             .span = {.start = passage->span.start + within.start, .end = passage->span.start + within.end},
             .quote = std::string(within.of(passage->text)),
             .passage = std::move(*passage)});
    }
    return records;
}

std::vector<SkillName> list_skill_names(Store& store) {
    std::vector<SkillName> names;
    for (const sql::Row row : store.db().query("SELECT key, name, domain FROM skills ORDER BY key")) {
        names.push_back({.key = row.text(0), .name = row.text(1), .domain = row.text(2)});
    }
    return names;
}

std::int64_t graph_epoch(Store& store) {
    return parse_integer(store.property(epoch_property)).value_or(0);
}

bool update_graph(Store& store, const GraphUpdate& update) {
    auto transaction = store.transaction();
    if (graph_epoch(store) != update.epoch) {
        transaction.commit();
        return false;
    }
    store.set_property(epoch_property, std::to_string(update.epoch + 1));
    for (const std::string& key : update.removed) {
        store.db().run("DELETE FROM skills WHERE key = ?", {key});
        store.db().run("DELETE FROM judgements WHERE skill = ?", {key});
    }
    for (const Skill& skill : update.skills) {
        put_skill(store, skill);
        store.db().run("DELETE FROM judgements WHERE skill = ? AND ? = 0", {skill.key, skill.is_by_model});
    }
    for (const SkillCandidate& candidate : update.candidates) {
        store.db().run("UPDATE candidates SET scored = ?, skill = ? WHERE id = ?",
                       {candidate.revision, candidate.skill, candidate.id});
        // Its name came from the evidence, and goes with the last of it.
        if (store.db().change("DELETE FROM candidates WHERE id = ?1 AND scored = revision"
                              " AND NOT EXISTS (SELECT 1 FROM skill_evidence WHERE candidate = ?1)",
                              {candidate.id}) > 0) {
            store.db().run("DELETE FROM skill_ties WHERE one = ?1 OR (passages = 0 AND other = ?1)",
                           {candidate.id});
        }
    }
    transaction.commit();
    return true;
}

}  // namespace recount
