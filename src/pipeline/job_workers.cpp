#include "pipeline/job_workers.hpp"

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/task_pool.hpp"

namespace recount {
namespace {

/// A longer back-off is left for the next run.
constexpr std::int64_t longest_pause_ms = 30'000;
/// In an outage every job fails, and going on would only make dead letters of them all.
constexpr int failures_before_leaving = 24;

}  // namespace

void JobWorkers::run(const Options& options, const Work& work) {
    TaskPool pool(options.threads);
    for (std::size_t i = 0; i < options.threads; ++i) {
        pool.submit([&] { work_on(options, work); });
    }
    pool.wait();
}

void JobWorkers::work_on(const Options& options, const Work& work) {
    Store store(config_.store, Store::Mode::create);
    while (!leaving_ && items_done_ < options.enough) {
        throw_if_stopped();
        const std::optional<Job> job = lease_job(store, queue_, config_.retry);
        if (!job) {
            const auto due = next_due_in_ms(store, queue_);
            if (!due || *due > longest_pause_ms) {
                return;
            }
            // One that is due already is in another worker's transaction.
            pause_unless_stopped(std::max<std::int64_t>(*due, 1));
        } else if (const Result<void> done = attempt([&] { work(store, *job); })) {
            failures_in_a_row_ = 0;
            items_done_ += job->size;
            progress_.advance(static_cast<std::uint64_t>(job->size));
        } else {
            give_back(store, *job, done.error(), options);
        }
    }
}

void JobWorkers::give_back(Store& store, const Job& job, const Error& error, const Options& options) {
    if (error.code == ErrorCode::store) {
        leaving_ = true;
        throw Failure(error);
    }
    const bool waits = fail_job(store, job, error, config_.retry) == JobState::waiting;
    const std::scoped_lock lock(mutex_);
    last_error_ = error;
    if (waits ? !options.goes_on_waiting : ++failures_in_a_row_ >= failures_before_leaving) {
        leaving_ = true;
    }
}

void JobWorkers::report(Store& store, std::string_view results, Summary& summary) const {
    // The dead letters of earlier runs count too: they stay a failure until they are retried.
    const std::int64_t dead = count_dead_jobs(store, queue_);
    summary.failed_work += dead;
    if (last_error_ && count_items(store, queue_) > 0) {
        const bool waits = last_error_->code == ErrorCode::unavailable;
        summary.failed_work += waits || dead > 0 ? 0 : 1;
        summary.notes.push_back(
            fmt::format("{} {}. {} Keyword search works meanwhile; see `recount list work`.", results,
                        waits ? "wait" : "failed", last_error_->message()));
    }
    if (dead > 0) {
        summary.notes.push_back(
            fmt::format("{} that failed for good are tried again only after `recount retry`.", results));
    }
}

}  // namespace recount
