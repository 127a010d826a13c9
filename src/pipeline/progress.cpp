#include "pipeline/progress.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <unistd.h>

#include "base/files.hpp"
#include "base/stop.hpp"

namespace recount {
namespace {

constexpr std::chrono::milliseconds tick(200);
constexpr int ticks_per_write = 5;

}  // namespace

struct Progress::State {
    std::filesystem::path file;
    ProgressObserver observer;
    int exceptions_at_start = std::uncaught_exceptions();
    Time started = Time::now();

    std::mutex mutex;
    std::condition_variable_any never;
    ProgressReport current;
    Time phase_started = started;
    Json counts = Json::object();
    std::atomic<std::uint64_t> done = 0;
    std::atomic<std::uint64_t> tracked_files = 0;
    std::atomic<std::uint64_t> new_files = 0;
    std::jthread ticker;

    void measure() {
        const double seconds = static_cast<double>(Time::now().unix_ms - phase_started.unix_ms) / 1000;
        current.done = current.total == 0 ? done.load() : std::min(done.load(), current.total);
        current.per_second = seconds > 0 ? static_cast<double>(current.done) / seconds : 0;
        current.seconds_left.reset();
        if (current.total > 0 && current.per_second > 0) {
            current.seconds_left = static_cast<double>(current.total - current.done) / current.per_second;
        }
    }

    void write(std::string_view state) {
        const std::uint64_t tracked = tracked_files;
        const std::uint64_t untracked = new_files;
        Json json = counts;
        json.set("seen_this_scan", tracked + untracked)
            .set("already_tracked", tracked)
            .set("new_to_run_state", untracked);
        json.set("state", state)
            .set("pid", ::getpid())
            .set("started_at", started)
            .set("updated_at", Time::now());
        json.set("phase", Json::object({{"name", current.phase},
                                        {"unit", current.unit},
                                        {"done", current.done},
                                        {"total", current.total},
                                        {"per_second", current.per_second},
                                        {"seconds_left", current.seconds_left}}));
        if (!file.empty()) {
            // It is only a report: a full disk is for the next commit to tell of.
            (void)attempt([&] { replace_file(file, json.text() + "\n", Durability::none); });
        }
    }

    void run(const std::stop_token& stop) {
        std::unique_lock lock(mutex);
        for (int ticks = 0; !never.wait_for(lock, stop, tick, [&] { return stop.stop_requested(); });
             ++ticks) {
            measure();
            if (observer && !current.phase.empty()) {
                observer(current);
            }
            if (ticks % ticks_per_write == 0) {
                write("running");
            }
        }
    }
};

Progress::Progress(std::filesystem::path file, ProgressObserver observer)
    : state_(std::make_unique<State>()) {
    state_->file = std::move(file);
    state_->observer = std::move(observer);
    state_->ticker = std::jthread([state = state_.get()](const std::stop_token& stop) { state->run(stop); });
}

Progress::~Progress() {
    state_->ticker = {};
    (void)attempt([this] {
        const bool ended_early = std::uncaught_exceptions() > state_->exceptions_at_start;
        const std::string_view cause = stop_requested() ? "interrupted" : "failed";
        state_->measure();
        state_->write(ended_early ? cause : "finished");
        if (state_->observer) {
            state_->observer({});
        }
    });
}

void Progress::begin(std::string phase, std::string unit, std::uint64_t total) {
    const std::scoped_lock lock(state_->mutex);
    state_->current = {.phase = std::move(phase), .unit = std::move(unit), .total = total};
    state_->phase_started = Time::now();
    state_->done = 0;
}

void Progress::advance(std::uint64_t amount) {
    state_->done += amount;
}

void Progress::see_file(bool is_tracked) {
    ++(is_tracked ? state_->tracked_files : state_->new_files);
}

void Progress::set_counts(Json counts) {
    const std::scoped_lock lock(state_->mutex);
    state_->counts = std::move(counts);
}

}  // namespace recount
