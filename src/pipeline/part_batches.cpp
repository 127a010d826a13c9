#include "pipeline/part_batches.hpp"

#include <algorithm>
#include <mutex>

#include "base/stop.hpp"
#include "base/task_pool.hpp"
#include "store/reservations.hpp"
#include "store/store_lock.hpp"

namespace recount {
namespace {

constexpr std::size_t bytes_per_part = 200;

/// Hands out the parts a batch at a time, and lets one thread write at a time, which SQLite would do by
/// polling.
class Batches {
public:
    Batches(const PartStage& stage, std::span<const PartStage::Part> parts, Progress& progress)
        : stage_(stage), parts_(parts), progress_(progress) {}

    void work(Store& store) {
        for (std::vector<std::size_t> batch = next(store); !batch.empty(); batch = next(store)) {
            std::optional<StoreLock> adding(std::in_place, store, StoreLock::Purpose::adding);
            std::vector<PartStage::Commit> commits = read(store, batch);
            const std::scoped_lock lock(writing_);
            auto transaction = store.transaction();
            for (PartStage::Commit& commit : commits) {
                commit(store);
            }
            transaction.commit();
            adding.reset();
            stage_.after_commit(store);
        }
    }

private:
    /// The indexes of parts that no other worker has; none at the end.
    std::vector<std::size_t> next(Store& store) {
        while (true) {
            const auto [first, end] = next_range();
            std::vector<PartId> wanted;
            for (std::size_t index = first; index < end; ++index) {
                wanted.push_back(parts_[index].id);
                progress_.advance(parts_[index].size);
            }
            std::vector<PartId> taken = reserve_parts(store, stage_.list, wanted);
            std::ranges::sort(taken);
            std::vector<std::size_t> batch;
            for (std::size_t index = first; index < end; ++index) {
                if (std::ranges::binary_search(taken, parts_[index].id)) {
                    batch.push_back(index);
                }
            }
            if (!batch.empty() || first == end) {
                return batch;
            }
        }
    }

    std::pair<std::size_t, std::size_t> next_range() {
        const std::scoped_lock lock(mutex_);
        const std::size_t first = next_;
        for (std::size_t bytes = 0;
             next_ < parts_.size() && next_ - first < stage_.batch_parts && bytes < stage_.batch_bytes;
             ++next_) {
            bytes += parts_[next_].size + bytes_per_part;
        }
        return {first, next_};
    }

    std::vector<PartStage::Commit> read(Store& store, std::span<const std::size_t> batch) const {
        const auto snapshot = store.snapshot();
        std::vector<PartStage::Commit> commits;
        for (const std::size_t index : batch) {
            throw_if_stopped();
            commits.push_back(stage_.read(store, index));
        }
        return commits;
    }

    const PartStage& stage_;
    std::span<const PartStage::Part> parts_;
    Progress& progress_;
    std::size_t next_ = 0;
    std::mutex mutex_;
    std::mutex writing_;
};

}  // namespace

void run_in_batches(Store& store, const Config& config, const PartStage& stage,
                    std::span<const PartStage::Part> parts, Progress& progress) {
    if (parts.empty()) {
        return;
    }
    std::uint64_t bytes = 0;
    for (const PartStage::Part& part : parts) {
        bytes += part.size;
    }
    progress.begin(std::string(stage.name), "bytes", bytes);
    Batches batches(stage, parts, progress);
    const std::size_t helpers = std::min<std::size_t>(config.threads - 1, bytes / stage.batch_bytes);
    TaskPool pool(helpers);
    for (std::size_t count = 0; count < helpers; ++count) {
        pool.submit([&] {
            Store own(config.store, Store::Mode::create);
            batches.work(own);
        });
    }
    batches.work(store);
    pool.wait();
}

}  // namespace recount
