#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace recount {

/// How many cores this process may use.
[[nodiscard]] std::size_t usable_cores();

/// Runs tasks on its own threads. After a task throws, the rest are dropped, and `submit` and `wait` throw
/// that.
class TaskPool {
public:
    explicit TaskPool(std::size_t threads);
    /// Drops the tasks that have not started, and waits for those that have.
    ~TaskPool();

    /// Waits while too many tasks are queued, or too many `bytes` are held by them.
    void submit(std::move_only_function<void()> task, std::size_t bytes = 0);
    /// For a task to call: rather than wait, it runs `task` itself if the threads have enough to do.
    void offer(std::move_only_function<void()> task, std::size_t bytes);
    /// Until every task so far has finished.
    void wait();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace recount
