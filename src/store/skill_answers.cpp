#include "store/skill_answers.hpp"

#include "store/skills.hpp"

namespace recount {

std::optional<SavedProposals> find_proposals(Store& store, const Digest& input, std::string_view basis) {
    return store.db()
        .query(
            "SELECT basis, result FROM skill_proposals WHERE input = ? ORDER BY basis = ? DESC, part DESC "
            "LIMIT 1",
            {input, basis})
        .next()
        .transform(
            [](const sql::Row& row) { return SavedProposals{.basis = row.text(0), .result = row.text(1)}; });
}

std::string proposals_of(Store& store, PassageKey passage) {
    return store.db().text("SELECT result FROM skill_proposals WHERE part = ? AND passage = ?",
                           {passage.part, passage.start});
}

void save_proposals(Store& store, PassageKey passage, const Digest& input, const SavedProposals& saved) {
    store.db().run(
        "INSERT INTO skill_proposals SELECT id, ?1, ?2, ?3, ?4 FROM parts WHERE id = ?5"
        " ON CONFLICT (part, passage) DO UPDATE SET input = ?2, basis = ?3, result = ?4",
        {passage.start, input, saved.basis, saved.result, passage.part});
}

void remove_proposals(Store& store, PassageKey passage) {
    store.db().run("DELETE FROM skill_proposals WHERE part = ? AND passage = ?",
                   {passage.part, passage.start});
}

void save_canonical_name(Store& store, CandidateId candidate, std::string_view name,
                         std::string_view domain) {
    store.db().run("UPDATE candidates SET canonical = ?, domain = ? WHERE id = ?", {name, domain, candidate});
}

std::optional<ProposedLevel> find_judgement(Store& store, std::string_view skill, const Digest& input) {
    return store.db()
        .query("SELECT level, reason FROM judgements WHERE skill = ? AND input = ?", {skill, input})
        .next()
        .transform([](const sql::Row& row) {
            return ProposedLevel{.level = static_cast<int>(row.integer(0)), .reason = row.text(1)};
        });
}

void save_judgement(Store& store, std::string_view skill, const Digest& input, const ProposedLevel& judgement,
                    std::int64_t epoch) {
    auto transaction = store.transaction();
    if (graph_epoch(store) == epoch) {
        store.db().run(
            "INSERT INTO judgements VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (skill) DO UPDATE SET input = ?2, level = ?3, reason = ?4",
            {skill, input, judgement.level, judgement.reason});
    }
    transaction.commit();
}

void remove_judgement(Store& store, std::string_view skill) {
    store.db().run("DELETE FROM judgements WHERE skill = ?", {skill});
}

}  // namespace recount
