#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/json_output.hpp"

namespace recount {

/// How far the current phase of a run has come.
struct ProgressReport {
    std::string phase;  ///< Such as index or embed; empty once the run has ended.
    std::string unit;   ///< What `done` and `total` count: files, bytes or chunks.
    std::uint64_t done = 0;
    std::uint64_t total = 0;  ///< 0 while unknown.
    double per_second = 0;
    std::optional<double> seconds_left;
};

using ProgressObserver = std::function<void(const ProgressReport&)>;

/// Keeps `progress.json` and an observer up to date from a thread of its own. Usable from several threads.
class Progress {
public:
    /// With an empty `file`, only the observer is told.
    Progress(std::filesystem::path file, ProgressObserver observer);
    /// Writes the last state: finished, interrupted or failed.
    ~Progress();

    void begin(std::string phase, std::string unit, std::uint64_t total);
    void advance(std::uint64_t amount);
    /// Counts a file that the walk met. `is_tracked` says that an earlier run saw it.
    void see_file(bool is_tracked);
    /// Replaces the object whose members `progress.json` has besides the phase.
    void set_counts(Json counts);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace recount
