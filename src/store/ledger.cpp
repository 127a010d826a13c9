#include "store/ledger.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::string_view job_columns =
    "id, stage, subject, size, state, attempts, not_before, lease, reason";
constexpr std::int64_t longest_backoff_ms = 3'600'000;
/// Else a job that kills its worker would go on to kill every other.
constexpr std::int64_t most_abandoned_attempts = 10;

Job read_job(const sql::Row& row) {
    return {.id = row.id<JobId>(0),
            .stage = row.text(1),
            .subject = row.text(2),
            .size = row.integer(3),
            .state = from_name<JobState>(row.view(4)).value_or(JobState::dead),
            .attempts = row.integer(5),
            .not_before_ms = row.integer(6),
            .lease = row.integer(7),
            .reason = row.text(8)};
}

/// A change to the ledger alone waits for no other writer.
bool change_job(Store& store, std::string_view statement, sql::Values values) {
    auto transaction = store.side_transaction();
    const bool has_changed = store.db().change(statement, values) > 0;
    transaction.commit();
    return has_changed;
}

JobState state_after(const Job& job, const Error& error, const RetryPolicy& policy) {
    if (error.code == ErrorCode::unavailable) {
        return JobState::waiting;
    }
    const bool may_pass = error.code == ErrorCode::temporary && job.attempts < policy.max_attempts;
    return may_pass || error.code == ErrorCode::interrupted ? JobState::pending : JobState::dead;
}

}  // namespace

void add_job(Store& store, const Queue& queue, std::string_view subject, std::int64_t size,
             std::int64_t priority) {
    store.db().run(
        "INSERT INTO jobs (stage, scope, subject, size, priority, state, attempts, not_before, holder,"
        " lease, reason) VALUES (?, ?, ?, ?, ?, 'pending', 0, 0, '', 0, '')",
        {queue.stage, queue.scope, subject, size, priority});
}

std::optional<Job> lease_job(Store& store, const Queue& queue, const RetryPolicy& policy) {
    static const std::string take = fmt::format(
        R"(UPDATE jobs SET state = 'leased', attempts = attempts + 1, lease = lease + 1, not_before = now_ms() + ?,
                           holder = this_holder()
           WHERE id = (SELECT id FROM jobs WHERE stage = ? AND scope = ? AND state IN ('pending', 'leased')
                       AND not_before <= now_ms() ORDER BY priority DESC LIMIT 1 FOR UPDATE SKIP LOCKED)
           RETURNING {})",
        job_columns);
    auto transaction = store.side_transaction();
    auto job = store.db().query(take, {policy.lease_ms, queue.stage, queue.scope}).next().transform(read_job);
    transaction.commit();
    return job;
}

bool renew_lease(Store& store, const Job& job, const RetryPolicy& policy) {
    return change_job(store, "UPDATE jobs SET not_before = now_ms() + ? WHERE id = ? AND lease = ?",
                      {policy.lease_ms, job.id, job.lease});
}

void remove_job(Store& store, const Queue& queue, std::string_view subject) {
    store.db().run(
        "DELETE FROM jobs INDEXED BY jobs_by_subject WHERE stage = ? AND subject = ? AND scope = ?",
        {queue.stage, subject, queue.scope});
}

std::int64_t count_jobs(Store& store, const Queue& queue) {
    return store.db().integer("SELECT count(*) FROM jobs WHERE stage = ? AND scope = ?",
                              {queue.stage, queue.scope});
}

bool finish_job(Store& store, const Job& job) {
    return change_job(store, "DELETE FROM jobs WHERE id = ? AND lease = ?", {job.id, job.lease});
}

JobState fail_job(Store& store, const Job& job, const Error& error, const RetryPolicy& policy) {
    const JobState state = state_after(job, error, policy);
    // Being stopped, or having to wait, is not the job's fault.
    const bool counts = state != JobState::waiting && error.code != ErrorCode::interrupted;
    const std::int64_t doublings = std::clamp<std::int64_t>(job.attempts - 1, 0, 20);
    const std::int64_t pause = std::min(policy.backoff_ms << doublings, longest_backoff_ms);
    change_job(store,
               "UPDATE jobs SET state = ?, attempts = ?, not_before = ? * (now_ms() + ?), reason = ? WHERE "
               "id = ? AND lease = ?",
               {name_of(state), job.attempts - (counts ? 0 : 1), counts, pause,
                error.code == ErrorCode::interrupted ? job.reason : error.message(), job.id, job.lease});
    return state;
}

void resume_jobs(Store& store, const Queue& queue) {
    store.db().run(
        "UPDATE jobs SET state = 'pending', not_before = 0 WHERE stage = ? AND scope = ? AND state = "
        "'waiting'",
        {queue.stage, queue.scope});
    free_abandoned_jobs(store);
}

bool free_abandoned_jobs(Store& store) {
    constexpr std::string_view abandoned =
        "state = 'leased' AND (not_before <= now_ms() OR has_died(holder))";
    // Looking first spares an idle worker the write lock.
    if (store.db().integer(fmt::format("SELECT 1 FROM jobs WHERE {} LIMIT 1", abandoned)) == 0) {
        return false;
    }
    // After a restart of the server the holder may be alive, and must not renew what it has lost.
    static const std::string free = fmt::format(
        R"(UPDATE jobs SET not_before = 0, lease = lease + 1,
                           state = CASE WHEN attempts < ?1 THEN 'pending' ELSE 'dead' END,
                           reason = CASE WHEN attempts < ?1 THEN reason ELSE ?2 END
           WHERE {})",
        abandoned);
    return store.db().change(free, {most_abandoned_attempts,
                                    "Its worker ended or hung, time after time. See that worker's output."}) >
           0;
}

JobId last_job(Store& store) {
    return {store.db().integer("SELECT max(id) FROM jobs")};
}

bool has_jobs_after(Store& store, JobId job) {
    return store.db().integer("SELECT 1 FROM jobs WHERE id > ? AND state = 'pending' LIMIT 1", {job}) != 0;
}

std::int64_t requeue_jobs(Store& store) {
    return store.db().change(
        "UPDATE jobs SET state = 'pending', attempts = 0, not_before = 0, reason = ''"
        " WHERE state != 'leased' AND reason != ''");
}

std::optional<std::int64_t> next_due_in_ms(Store& store, const Queue& queue) {
    auto rows = store.db().query(
        "SELECT min(not_before) - now_ms() FROM jobs WHERE stage = ? AND scope = ? AND state = 'pending'",
        {queue.stage, queue.scope});
    const auto row = rows.next();
    return row && !row->is_null(0) ? std::optional(row->integer(0)) : std::nullopt;
}

std::int64_t count_items(Store& store, const Queue& queue) {
    return store.db().integer("SELECT sum(size) FROM jobs WHERE stage = ? AND scope = ?",
                              {queue.stage, queue.scope});
}

std::int64_t count_dead_jobs(Store& store, const Queue& queue) {
    return store.db().integer("SELECT count(*) FROM jobs WHERE stage = ? AND scope = ? AND state = 'dead'",
                              {queue.stage, queue.scope});
}

std::vector<Job> list_jobs(Store& store) {
    std::vector<Job> jobs;
    for (const sql::Row row : store.db().query(
             fmt::format("SELECT {} FROM jobs ORDER BY reason = '', priority DESC, id", job_columns))) {
        jobs.push_back(read_job(row));
    }
    return jobs;
}

}  // namespace recount
