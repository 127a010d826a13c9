#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>

#include "pipeline/config.hpp"
#include "pipeline/progress.hpp"
#include "pipeline/summary.hpp"

namespace recount {

/// Works through one queue of the ledger on several threads, each with its own connection.
class JobWorkers {
public:
    /// It calls `finish_job` in the transaction that stores its result, or throws.
    using Work = std::function<void(Store&, const Job&)>;

    struct Options {
        std::size_t threads = 1;
        std::int64_t enough =
            std::numeric_limits<std::int64_t>::max();  ///< Items, after which no job is begun.
        bool goes_on_waiting = false;  ///< Whether a job that has to wait says nothing of the others.
    };

    JobWorkers(const Config& config, Queue queue, Progress& progress)
        : config_(config), queue_(std::move(queue)), progress_(progress) {}

    void run(const Options& options, const Work& work);

    /// Says what is left undone. `results` names them, as "Vectors".
    void report(Store& store, std::string_view results, Summary& summary) const;

private:
    void work_on(const Options& options, const Work& work);
    void give_back(Store& store, const Job& job, const Error& error, const Options& options);

    const Config& config_;
    Queue queue_;
    Progress& progress_;
    std::atomic<std::int64_t> items_done_ = 0;
    std::atomic<int> failures_in_a_row_ = 0;
    std::atomic<bool> leaving_ = false;
    std::mutex mutex_;
    std::optional<Error> last_error_;
};

}  // namespace recount
