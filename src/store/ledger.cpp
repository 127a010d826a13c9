#include "store/ledger.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::string_view select_jobs =
    "SELECT id, stage, subject, size, state, attempts, not_before, lease, reason FROM jobs";
constexpr std::int64_t longest_backoff_ms = 3'600'000;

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

/// A holder is this and a process ID.
std::string host_prefix() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return fmt::format("{}:", name.data());
}

bool has_died(std::string_view holder) {
    const std::string prefix = host_prefix();
    const auto process =
        holder.starts_with(prefix) ? parse_integer(holder.substr(prefix.size())) : std::nullopt;
    return process && ::kill(static_cast<pid_t>(*process), 0) != 0 && errno == ESRCH;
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
    auto transaction = store.transaction();
    const std::int64_t now = Time::now().unix_ms;
    const JobId id{store.db().integer(
        "SELECT id FROM jobs WHERE stage = ? AND scope = ? AND state IN ('pending', 'leased')"
        " AND not_before <= ? ORDER BY priority DESC LIMIT 1",
        {queue.stage, queue.scope, now})};
    store.db().run(
        "UPDATE jobs SET state = 'leased', attempts = attempts + 1, lease = lease + 1, not_before = ?,"
        " holder = ? WHERE id = ?",
        {now + policy.lease_ms, host_prefix() + std::to_string(::getpid()), id});
    auto job = store.db().query(fmt::format("{} WHERE id = ?", select_jobs), {id}).next().transform(read_job);
    transaction.commit();
    return job;
}

bool renew_lease(Store& store, const Job& job, const RetryPolicy& policy) {
    return store.db().run("UPDATE jobs SET not_before = ? WHERE id = ? AND lease = ?",
                          {Time::now().unix_ms + policy.lease_ms, job.id, job.lease}) > 0;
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
    return store.db().run("DELETE FROM jobs WHERE id = ? AND lease = ?", {job.id, job.lease}) > 0;
}

JobState fail_job(Store& store, const Job& job, const Error& error, const RetryPolicy& policy) {
    const JobState state = state_after(job, error, policy);
    // Being stopped, or having to wait, is not the job's fault.
    const bool counts = state != JobState::waiting && error.code != ErrorCode::interrupted;
    const std::int64_t doublings = std::clamp<std::int64_t>(job.attempts - 1, 0, 20);
    const std::int64_t pause = std::min(policy.backoff_ms << doublings, longest_backoff_ms);
    store.db().run(
        "UPDATE jobs SET state = ?, attempts = ?, not_before = ?, reason = ? WHERE id = ? AND lease = ?",
        {name_of(state), job.attempts - (counts ? 0 : 1), counts ? Time::now().unix_ms + pause : 0,
         error.code == ErrorCode::interrupted ? job.reason : error.message(), job.id, job.lease});
    return state;
}

void resume_jobs(Store& store, const Queue& queue) {
    auto transaction = store.transaction();
    std::vector<JobId> due;
    for (const sql::Row row :
         store.db().query("SELECT id, state, holder FROM jobs"
                          " WHERE stage = ? AND scope = ? AND state IN ('waiting', 'leased')",
                          {queue.stage, queue.scope})) {
        if (row.view(1) == "waiting" || has_died(row.view(2))) {
            due.push_back(row.id<JobId>(0));
        }
    }
    for (const JobId id : due) {
        store.db().run("UPDATE jobs SET state = 'pending', not_before = 0 WHERE id = ?", {id});
    }
    transaction.commit();
}

std::int64_t requeue_jobs(Store& store) {
    return store.db().run(
        "UPDATE jobs SET state = 'pending', attempts = 0, not_before = 0, reason = ''"
        " WHERE state != 'leased' AND reason != ''");
}

std::optional<std::int64_t> next_due_ms(Store& store, const Queue& queue) {
    auto rows = store.db().query(
        "SELECT min(not_before) FROM jobs WHERE stage = ? AND scope = ? AND state = 'pending'",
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
    for (const sql::Row row :
         store.db().query(fmt::format("{} ORDER BY reason = '', priority DESC, id", select_jobs))) {
        jobs.push_back(read_job(row));
    }
    return jobs;
}

}  // namespace recount
