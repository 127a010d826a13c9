#pragma once

#include <mutex>
#include <vector>

#include "base/task_pool.hpp"
#include "pipeline/discovery.hpp"

namespace recount {

/// Reads the files that a scan left pending, on every core.
class Intake {
public:
    Intake(Store& store, const Config& config, const Globs& globs, MaterialReader& reader, Progress& progress)
        : store_(store),
          config_(config),
          rules_(globs),
          reader_(reader),
          progress_(progress),
          pool_(config.threads) {}

    void read(Scan& scan);

private:
    void read_file(Task task);
    void read_members(Scan& scan, Task archive);
    void read_member(Task task, const Member& member, Stream& bytes);

    Store& store_;
    const Config& config_;
    SkipRules rules_;
    MaterialReader& reader_;
    Progress& progress_;
    std::mutex mutex_;
    /// Set aside by the workers. An archive is read in order, so one thread reads it and the workers convert.
    std::vector<Task> archives_;
    TaskPool pool_;
};

}  // namespace recount
