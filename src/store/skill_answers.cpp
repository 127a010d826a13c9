#include "store/skill_answers.hpp"

#include "store/skills.hpp"

namespace recount {

std::optional<SavedProposals> find_proposals(Store& store, const Digest& input, std::string_view basis) {
    return store.db()
        .query("SELECT basis, result FROM skill_proposals WHERE input = ? ORDER BY basis = ? DESC, part DESC",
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
    store.db().run("INSERT OR REPLACE INTO skill_proposals SELECT id, ?, ?, ?, ? FROM parts WHERE id = ?",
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
        store.db().run("INSERT OR REPLACE INTO judgements VALUES (?, ?, ?, ?)",
                       {skill, input, judgement.level, judgement.reason});
    }
    transaction.commit();
}

void remove_judgement(Store& store, std::string_view skill) {
    store.db().run("DELETE FROM judgements WHERE skill = ?", {skill});
}

}  // namespace recount
