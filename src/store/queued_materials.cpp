#include "store/queued_materials.hpp"

#include <fmt/format.h>

#include "store/materials.hpp"

namespace recount {
namespace {

/// Small files share a commit, and slow ones spread over the workers.
constexpr std::size_t most_files = 32;
constexpr std::uint64_t enough_bytes = std::uint64_t{256} * 1024;

/// Most that are delayed or failed, and those that a missing tool left partly read.
constexpr std::string_view is_waiting = "pieces IS NOT NULL";

void add_conversion(Store& store, std::span<const Material> materials) {
    add_job(store, conversion_queue(), "", std::ssize(materials), materials.front().modified_ms.value_or(0));
    const JobId job = last_job(store);
    for (const Material& material : materials) {
        store.db().run("INSERT INTO queued_materials VALUES (?, ?) ON CONFLICT DO NOTHING",
                       {material.source, job});
    }
}

}  // namespace

Queue conversion_queue() {
    return {.stage = "convert"};
}

std::vector<Material> unqueued_materials(Store& store) {
    return materials_where(
        store,
        fmt::format("{} AND NOT EXISTS (SELECT 1 FROM queued_materials q WHERE q.source = materials.source)",
                    is_waiting));
}

void queue_conversions(Store& store, std::span<const Material> materials) {
    if (materials.empty()) {
        return;
    }
    auto transaction = store.transaction();
    while (!materials.empty()) {
        std::size_t count = 0;
        for (std::uint64_t bytes = 0; count < std::min(materials.size(), most_files) && bytes < enough_bytes;
             ++count) {
            bytes += materials[count].size;
        }
        add_conversion(store, std::exchange(materials, materials.subspan(count)).first(count));
    }
    remove_idle_conversions(store);  // Another worker may have come first.
    transaction.commit();
}

std::vector<Material> queued_materials(Store& store, JobId job) {
    return materials_where(
        store,
        fmt::format("source IN (SELECT source FROM queued_materials WHERE job = ?) AND {}", is_waiting),
        {job});
}

void unqueue_materials(Store& store, JobId job) {
    store.db().run("DELETE FROM queued_materials WHERE job = ?", {job});
}

void remove_idle_conversions(Store& store) {
    static const std::string select = fmt::format(
        "SELECT id FROM jobs WHERE stage = 'convert' AND NOT EXISTS (SELECT 1 FROM queued_materials q"
        " CROSS JOIN materials m ON m.source = q.source WHERE q.job = jobs.id AND {})",
        is_waiting);
    // Looking first spares a run with nothing to do the write lock.
    if (store.db().integer(select) == 0) {
        return;
    }
    auto transaction = store.transaction();
    for (const JobId job : store.db().ids<JobId>(select)) {
        unqueue_materials(store, job);
        store.db().run("DELETE FROM jobs WHERE id = ?", {job});
    }
    transaction.commit();
}

}  // namespace recount
