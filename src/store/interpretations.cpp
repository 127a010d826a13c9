#include "store/interpretations.hpp"

#include <fmt/format.h>

namespace recount {
namespace {

constexpr std::string_view select_saved =
    "SELECT i.id, i.input, i.basis, i.steps, i.result FROM interpretations i";
constexpr std::string_view waiting =
    "waiting_claims w CROSS JOIN occurrences o ON o.id = w.occurrence AND o.current = 1";

SavedInterpretation read_saved(const sql::Row& row) {
    return {.id = row.id<InterpretationId>(0),
            .input = row.digest(1),
            .basis = row.text(2),
            .steps = static_cast<int>(row.integer(3)),
            .result = row.text(4)};
}

}  // namespace

bool has_interpretations(Store& store) {
    return store.db().integer(
               "SELECT EXISTS (SELECT 1 FROM interpretations) OR EXISTS (SELECT 1 FROM waiting_claims)") != 0;
}

std::optional<SavedInterpretation> find_interpretation(Store& store, const Digest& input,
                                                       std::string_view basis) {
    static const std::string select = fmt::format(
        "{} WHERE input = ?1 AND ?2 IN ('', basis) ORDER BY steps DESC, id DESC LIMIT 1", select_saved);
    return store.db().query(select, {input, basis}).next().transform(read_saved);
}

std::optional<SavedInterpretation> interpretation_of(Store& store, OccurrenceId occurrence) {
    static const std::string select = fmt::format(
        "{} JOIN interpreted u ON u.interpretation = i.id WHERE u.occurrence = ? AND u.current = 1",
        select_saved);
    return store.db().query(select, {occurrence}).next().transform(read_saved);
}

SavedInterpretation save_interpretation(Store& store, const SavedInterpretation& saved,
                                        std::span<const OccurrenceId> lenders) {
    const bool is_written =
        store.db().change(
            R"(INSERT INTO interpretations (input, basis, steps, result) VALUES (?1, ?2, ?3, ?4)
           ON CONFLICT (input, basis) DO UPDATE SET steps = ?3, result = ?4 WHERE interpretations.steps < ?3)",
            {saved.input, saved.basis, saved.steps, saved.result}) > 0;
    SavedInterpretation standing = find_interpretation(store, saved.input, saved.basis).value_or(saved);
    for (const OccurrenceId lender : lenders.first(is_written ? lenders.size() : 0)) {
        store.db().run("INSERT INTO loans VALUES (?, ?) ON CONFLICT DO NOTHING", {lender, standing.id});
    }
    return standing;
}

void link_interpretation(Store& store, OccurrenceId occurrence, InterpretationId interpretation) {
    store.db().run("INSERT INTO interpreted VALUES (?, ?, 1) ON CONFLICT DO NOTHING",
                   {occurrence, interpretation});
    store.db().run(
        "UPDATE interpreted SET current = CASE interpretation WHEN ?2 THEN 1 ELSE 0 END WHERE occurrence = "
        "?1",
        {occurrence, interpretation});
}

void unlink_interpretations(Store& store, DocumentId document) {
    for (const OccurrenceId id : store.db().ids<OccurrenceId>(
             R"(SELECT o.id FROM parts t CROSS JOIN occurrences o ON o.part = t.id
                CROSS JOIN interpreted u ON u.occurrence = o.id WHERE t.document = ? AND u.current = 1)",
             {document})) {
        store.db().run("UPDATE interpreted SET current = 0 WHERE occurrence = ?", {id});
        make_claim_due(store, id);
    }
}

Queue facts_queue() {
    return {.stage = "facts"};
}

void add_waiting_claims(Store& store, std::span<const OccurrenceId> claims, std::int64_t priority) {
    add_job(store, facts_queue(), "", std::ssize(claims), priority);
    const std::int64_t job = store.db().integer("SELECT max(id) FROM jobs");
    for (const OccurrenceId claim : claims) {
        store.db().run("INSERT INTO waiting_claims VALUES (?, ?)", {claim, job});
    }
}

bool is_waiting(Store& store, OccurrenceId occurrence) {
    return store.db().integer("SELECT 1 FROM waiting_claims WHERE occurrence = ?", {occurrence}) != 0;
}

bool stop_waiting(Store& store, OccurrenceId occurrence) {
    store.db().run(
        "UPDATE jobs SET size = size - 1 WHERE id = (SELECT job FROM waiting_claims WHERE occurrence = ?)",
        {occurrence});
    return store.db().change("DELETE FROM waiting_claims WHERE occurrence = ?", {occurrence}) > 0;
}

void make_claim_due(Store& store, OccurrenceId occurrence) {
    store.db().run("INSERT INTO due_occurrences VALUES (?) ON CONFLICT DO NOTHING", {occurrence});
}

void remove_idle_fact_jobs(Store& store) {
    static const std::string select = fmt::format(
        "SELECT id FROM jobs WHERE stage = 'facts' AND NOT EXISTS (SELECT 1 FROM {} WHERE w.job = jobs.id)",
        waiting);
    // Looking first spares a run with nothing to do the write lock.
    if (store.db().integer(select) == 0) {
        return;
    }
    auto transaction = store.transaction();
    for (const JobId job : store.db().ids<JobId>(select)) {
        store.db().run("DELETE FROM waiting_claims WHERE job = ?", {job});
        store.db().run("DELETE FROM jobs WHERE id = ?", {job});
    }
    transaction.commit();
}

std::vector<OccurrenceId> waiting_claims(Store& store, JobId job) {
    return store.db().ids<OccurrenceId>(
        fmt::format("SELECT o.id FROM {} WHERE w.job = ? ORDER BY o.id", waiting), {job});
}

std::int64_t count_waiting_claims(Store& store) {
    return store.db().integer(fmt::format("SELECT count(*) FROM {}", waiting));
}

std::int64_t count_waiting_bytes(Store& store) {
    return store.db().integer(fmt::format(
        "SELECT sum(length(x.text)) FROM {} JOIN claims c ON c.id = o.claim JOIN chunks x ON x.id = c.chunk",
        waiting));
}

}  // namespace recount
