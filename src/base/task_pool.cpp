#include "base/task_pool.hpp"

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <sched.h>

namespace recount {
namespace {

constexpr std::size_t max_tasks = 256;
constexpr std::size_t max_bytes = std::size_t{16} << 20U;

struct Task {
    std::move_only_function<void()> run;
    std::size_t bytes = 0;
};

std::exception_ptr run_and_catch(Task task) {
    try {
        task.run();
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

}  // namespace

std::size_t usable_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<std::size_t>(CPU_COUNT(&cores))
                                                             : 1;
}

struct TaskPool::State {
    std::mutex mutex;
    std::condition_variable has_work;
    std::condition_variable has_progressed;
    std::deque<Task> tasks;
    std::size_t bytes = 0;
    std::size_t running = 0;
    std::exception_ptr failure;
    bool closing = false;
    std::vector<std::jthread> threads;

    /// Waking the submitter only at half full spares a thread switch for each small task.
    [[nodiscard]] bool is_half_empty() const {
        return tasks.size() <= max_tasks / 2 && bytes <= max_bytes / 2;
    }

    void work() {
        std::unique_lock lock(mutex);
        while (true) {
            has_work.wait(lock, [this] { return closing || (!tasks.empty() && !failure); });
            if (closing) {
                return;
            }
            Task task = std::move(tasks.front());
            tasks.pop_front();
            bytes -= task.bytes;
            ++running;
            lock.unlock();
            const std::exception_ptr thrown = run_and_catch(std::move(task));
            lock.lock();
            --running;
            failure = failure ? failure : thrown;
            if (failure || is_half_empty()) {
                has_progressed.notify_all();
            }
        }
    }

    void rethrow_failure() const {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
};

TaskPool::TaskPool(std::size_t threads) : state_(std::make_unique<State>()) {
    for (std::size_t i = 0; i < threads; ++i) {
        state_->threads.emplace_back([state = state_.get()] { state->work(); });
    }
}

TaskPool::~TaskPool() {
    std::unique_lock lock(state_->mutex);
    state_->closing = true;
    state_->has_work.notify_all();
    lock.unlock();
    // Joined here, because a task may still call `offer`.
    for (std::jthread& thread : state_->threads) {
        thread.join();
    }
}

void TaskPool::submit(std::move_only_function<void()> task, std::size_t bytes) {
    std::unique_lock lock(state_->mutex);
    if (state_->tasks.size() >= max_tasks || state_->bytes >= max_bytes) {
        state_->has_progressed.wait(lock, [this] { return state_->failure || state_->is_half_empty(); });
    }
    state_->rethrow_failure();
    state_->tasks.push_back({.run = std::move(task), .bytes = bytes});
    state_->bytes += bytes;
    state_->has_work.notify_one();
}

void TaskPool::offer(std::move_only_function<void()> task, std::size_t bytes) {
    std::unique_lock lock(state_->mutex);
    state_->rethrow_failure();
    if (state_->tasks.size() >= 2 * state_->threads.size() || state_->bytes >= max_bytes) {
        lock.unlock();
        task();
        return;
    }
    state_->tasks.push_back({.run = std::move(task), .bytes = bytes});
    state_->bytes += bytes;
    state_->has_work.notify_one();
}

void TaskPool::wait() {
    std::unique_lock lock(state_->mutex);
    state_->has_progressed.wait(
        lock, [this] { return state_->running == 0 && (state_->failure || state_->tasks.empty()); });
    state_->rethrow_failure();
}

}  // namespace recount
