#include "pipeline/discovery.hpp"

#include <fmt/format.h>

#include "base/stop.hpp"
#include "pipeline/subtitle_finder.hpp"
#include "sources/exports/paths.hpp"

namespace recount {
namespace {

constexpr std::int64_t ns_per_ms = 1'000'000;
/// Look-ups share a snapshot, which is cheap; one held for the whole walk would keep the log from being
/// reset.
constexpr std::size_t lookups_per_snapshot = 1024;

std::string text_of(const FileStamp& stamp) {
    return fmt::format("{:x} {:x} {:x}", stamp.size, stamp.modified_ns, stamp.changed_ns);
}

/// A file that was written within one tick of the file system's clock could change again and keep its stamp.
bool is_settled(const FileStamp& stamp) {
    const bool has_whole_seconds = stamp.changed_ns % (1000 * ns_per_ms) == 0;
    const std::int64_t age_ms = Time::now().unix_ms - (stamp.changed_ns / ns_per_ms);
    return age_ms < 0 || age_ms > (has_whole_seconds ? 2000 : 10);
}

Material material_for(const Root& root, std::string_view relative_path, const FileStamp& stamp) {
    return {.source = root.source_of(relative_path),
            .path = root.path_of(relative_path),
            .stamp = is_settled(stamp) ? text_of(stamp) : "",
            .modified_ms = stamp.modified_ns / ns_per_ms,
            .size = stamp.size};
}

class Discovery {
public:
    Discovery(Store& store, Scan& scan, const DiscoveryOptions& options, MaterialReader& reader,
              Progress& progress)
        : store_(store), scan_(scan), options_(options), reader_(reader), progress_(progress) {}

    void sort_out(std::vector<Found>& batch) {
        throw_if_stopped();
        const auto snapshot = store_.snapshot();
        for (Found& found : batch) {
            sort_out(found);
        }
        batch.clear();
    }

private:
    void sort_out(Found& found) {
        const Root& root = scan_.root;
        const std::string source = root.source_of(found.relative_path);
        scan_.see(source);
        // A recording changes with its subtitles, and by at least a tick when they go.
        if (const std::int64_t changed_ns = subtitles_.changed_ns(found.path); changed_ns != 0) {
            found.stamp.changed_ns = std::max(found.stamp.changed_ns + 1, changed_ns);
        }
        std::optional<Material> known = find_material(store_, source);
        progress_.see_file(known.has_value());
        if (found.error || !found.skip_reason.empty()) {
            const Task task{.material = material_for(root, found.relative_path, found.stamp),
                            .known = known,
                            .reading = &root.reading};
            reader_.turns_away(task, found.skip_reason, found.error);
        } else if (known && is_unchanged(*known, found.stamp)) {
            hold_or_repeat(std::move(*known), found);
        } else {
            scan_.pending.push_back({.relative_path = std::move(found.relative_path),
                                     .stamp = found.stamp,
                                     .is_known = known.has_value()});
        }
    }

    [[nodiscard]] bool is_unchanged(const Material& known, const FileStamp& stamp) const {
        const bool is_trusted = options_.trusts_known && known.was_ingested() && known.size == stamp.size;
        return scan_.root.reading.has_recipe_of(known) && (is_trusted || known.stamp == text_of(stamp));
    }

    void hold_or_repeat(Material known, Found& found) {
        PendingFile file{
            .relative_path = std::move(found.relative_path), .stamp = found.stamp, .is_known = true};
        if (known.status == MaterialStatus::opened) {
            scan_.unchanged_archives.emplace(merged_path(found.path + "/"), std::move(file));
        } else if (known.is_in_export()) {
            scan_.unchanged_export_files.push_back(std::move(file));
        } else {
            scan_.repeat(store_, std::move(known), reader_);
        }
    }

    Store& store_;
    Scan& scan_;
    const DiscoveryOptions& options_;
    MaterialReader& reader_;
    Progress& progress_;
    SubtitleFinder subtitles_;
};

}  // namespace

Task Scan::task_for(Store& store, const PendingFile& file) const {
    Task task{.material = material_for(root, file.relative_path, file.stamp), .reading = &root.reading};
    task.known = file.is_known ? find_material(store, task.material.source) : std::nullopt;
    return task;
}

Task Scan::task_for(Store& store, const Task& archive, const Member& member) {
    Task task{
        .material = {.source = archive.material.source + "/" + member.path,
                     .path = archive.material.path,
                     .member = member.path,
                     .stamp = archive.material.stamp,
                     .modified_ms = member.modified_ms ? member.modified_ms : archive.material.modified_ms,
                     .size = member.size.value_or(0)},
        .reading = archive.reading};
    task.known = find_material(store, task.material.source);
    see(task.material.source);
    return task;
}

void Scan::repeat(Store& store, Material known, MaterialReader& reader) {
    const std::string path = root.path_of(known);
    if (known.is_document) {
        known.path = path;
        reader.repeat(std::move(known));
        return;
    }
    // It may be an archive. Members that it no longer has are those with another stamp.
    each_material_under(store, known.source, [&](Material material) {
        if (material.stamp == known.stamp) {
            see(material.source);
            material.path = path;
            reader.repeat(std::move(material));
        }
    });
    if (known.status == MaterialStatus::opened) {
        archives_read.insert(path);
    }
}

Scan discover(Store& store, const Root& root, const DiscoveryOptions& options, MaterialReader& reader,
              Progress& progress) {
    Scan scan(root);
    Discovery discovery(store, scan, options, reader, progress);
    std::vector<Found> batch;
    walk(root.path, options.globs, store.folder(), [&](Found found) {
        progress.advance(1);
        batch.push_back(std::move(found));
        if (batch.size() == lookups_per_snapshot) {
            discovery.sort_out(batch);
        }
    });
    discovery.sort_out(batch);
    return scan;
}

}  // namespace recount
