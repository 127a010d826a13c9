#pragma once

#include <functional>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "pipeline/config.hpp"
#include "pipeline/progress.hpp"
#include "store/store.hpp"

namespace recount {

/// A stage that reads parts on every core and every host, and commits many small ones together.
struct PartStage {
    struct Part {
        PartId id;
        std::size_t size = 0;
    };
    /// It takes the part off its list, unless another worker has. One runs at a time, in a transaction.
    using Commit = std::move_only_function<void(Store&)>;

    std::string_view name;
    std::string_view list;  ///< Of the parts that are due, as `reserve_parts` takes it.
    std::size_t batch_bytes = 0;
    std::size_t batch_parts = std::numeric_limits<std::size_t>::max();
    /// Is given the index of a part, inside a snapshot.
    std::function<Commit(Store&, std::size_t)> read;
    /// Called by one thread at a time.
    std::function<void(Store&)> after_commit = [](Store& /*store*/) {};

    template <typename Due>
    [[nodiscard]] static std::vector<Part> parts_of(std::span<const Due> due) {
        std::vector<Part> parts;
        parts.reserve(due.size());
        for (const Due& one : due) {
            parts.push_back({.id = one.id, .size = one.size});
        }
        return parts;
    }
};

void run_in_batches(Store& store, const Config& config, const PartStage& stage,
                    std::span<const PartStage::Part> parts, Progress& progress);

}  // namespace recount
