#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "domain/ids.hpp"
#include "domain/names.hpp"
#include "store/store.hpp"

namespace recount {

enum class JobState : std::uint8_t {
    pending,
    leased,
    waiting,  ///< For the user, as with a bad key. The next run tries it again.
    dead,     ///< It failed too often. Only `retry` brings it back.
};

constexpr auto names_of(JobState /*unused*/) {
    return std::to_array<std::string_view>({"pending", "leased", "waiting", "dead"});
}

/// The jobs that one kind of worker can do.
struct Queue {
    std::string stage;
    std::int64_t scope = 0;
};

struct Job {
    JobId id;
    std::string stage;
    std::string subject;
    std::int64_t size = 0;
    JobState state = JobState::pending;
    std::int64_t attempts = 0;
    std::int64_t not_before_ms = 0;
    std::int64_t lease = 0;
    std::string reason;
};

struct RetryPolicy {
    std::int64_t max_attempts = 5;
    std::int64_t backoff_ms = 1000;  ///< After the first failure; it doubles with each.
    std::int64_t lease_ms = 600'000;
};

void add_job(Store& store, const Queue& queue, std::string_view subject, std::int64_t size,
             std::int64_t priority);

/// Takes the most urgent job that is due, or whose lease ran out.
[[nodiscard]] std::optional<Job> lease_job(Store& store, const Queue& queue, const RetryPolicy& policy);

/// Starts the lease's time again. False if the lease was lost to another worker.
[[nodiscard]] bool renew_lease(Store& store, const Job& job, const RetryPolicy& policy);

/// Whoever holds it loses it.
void remove_job(Store& store, const Queue& queue, std::string_view subject);

/// Deletes the job, in the transaction that stores its result. False if the lease was lost to another worker,
/// and then the result must not be stored.
[[nodiscard]] bool finish_job(Store& store, const Job& job);

/// Gives the job back, to wait, to be tried again after a pause, or as a dead letter. Returns which.
JobState fail_job(Store& store, const Job& job, const Error& error, const RetryPolicy& policy);

/// Makes due again the jobs that waited for the user, and those that were abandoned.
void resume_jobs(Store& store, const Queue& queue);
/// Makes due again the jobs whose holder has died, or let the lease run out. False if there were none.
bool free_abandoned_jobs(Store& store);

// With these two, a worker learns of the jobs that others have added since it last looked.
[[nodiscard]] JobId last_job(Store& store);
[[nodiscard]] bool has_jobs_after(Store& store, JobId job);

/// Makes every job that is not being worked on due now, with no attempts against it. Returns how many.
std::int64_t requeue_jobs(Store& store);

/// How long until the first job that is backing off becomes due.
[[nodiscard]] std::optional<std::int64_t> next_due_in_ms(Store& store, const Queue& queue);
[[nodiscard]] std::int64_t count_jobs(Store& store, const Queue& queue);
[[nodiscard]] std::int64_t count_items(Store& store, const Queue& queue);
[[nodiscard]] std::int64_t count_dead_jobs(Store& store, const Queue& queue);
[[nodiscard]] std::vector<Job> list_jobs(Store& store);

}  // namespace recount
