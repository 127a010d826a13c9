#include "pipeline/intake.hpp"

#include <algorithm>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "convert/media/media.hpp"
#include "sources/exports/paths.hpp"

namespace recount {
namespace {

std::string export_name_of(const std::string& archive_path) {
    return merged_path(archive_path + "/");
}

std::string whole_path_of(const Material& material) {
    return material.member.empty() ? material.path : material.path + "/" + material.member;
}

/// A dry run has no store to write in.
std::filesystem::path spool_folder(const Store& store) {
    return store.exists() ? store.folder() : std::filesystem::temp_directory_path();
}

}  // namespace

Intake::Intake(Store& store, const Config& config, const Globs& globs, MaterialReader& reader,
               Destination& destination, Progress& progress)
    : store_(store),
      config_(config),
      rules_(globs),
      reader_(reader),
      destination_(destination),
      progress_(progress),
      pool_(config.threads) {}

void Intake::read(std::span<Scan> scans) {
    survey_files(scans);
    for (Scan& scan : scans) {
        for (const PendingFile& file : scan.unchanged_export_files) {
            revisit(scan, file);
        }
        for (const PendingFile& file : scan.pending) {
            throw_if_stopped();
            pool_.submit([this, &scan, task = scan.task_for(store_, file)]() mutable {
                read_file(scan, std::move(task));
            });
        }
    }
    pool_.wait();
    for (auto& [name, parts] : archives_) {
        std::ranges::sort(parts, {}, [](const Archive& part) { return part.task.material.source; });
        survey_parts(parts, scans);
        for (Archive& part : parts) {
            read_members(*part.scan, std::move(part.task));
        }
    }
    for (Scan& scan : scans) {
        for (const auto& [name, file] : scan.unchanged_archives) {
            revisit(scan, file);
        }
    }
    destination_.finish(pool_, progress_);
    read_slow_files();
}

void Intake::read_slow_files() {
    // Most PDFs need no OCR, and pictures take less time than recordings.
    std::ranges::stable_sort(slow_files_, {}, [](const Task& task) {
        const std::string extension = file_extension(task.material.path);
        return std::pair(extension != "pdf", is_recording_type(extension));
    });
    for (Task& task : slow_files_) {
        pool_.submit([this, &task] {
            throw_if_stopped();
            std::optional<InputFile> bytes;
            load_file(std::move(task), bytes);
        });
    }
    pool_.wait();
}

bool Intake::is_outdated(const Task& task) const {
    const auto assignment = survey_->assignment_for(whole_path_of(task.material));
    if (!assignment || assignment->news == Assignment::News::none) {
        return false;
    }
    return task.known->status == MaterialStatus::skipped ? task.known->reason != assignment->plan.skip_reason
                                                         : assignment->news == Assignment::News::context;
}

void Intake::revisit(Scan& scan, const PendingFile& file) {
    throw_if_stopped();
    Task task = scan.task_for(store_, file);
    if (task.known && is_outdated(task)) {
        pool_.submit([this, &scan, task = std::move(task)]() mutable { read_file(scan, std::move(task)); });
    } else if (task.known) {
        scan.repeat(store_, std::move(*task.known), reader_);
    }
}

void Intake::survey_files(std::span<Scan> scans) {
    survey_.emplace(config_.exports, config_.limits, spool_folder(store_));
    if (std::ranges::all_of(scans, [](const Scan& scan) { return scan.pending.empty(); })) {
        return;
    }
    for (const Scan& scan : scans) {
        for (const PendingFile& file : scan.pending) {
            survey_->add_file(scan.root.path_of(file.relative_path));
        }
    }
    survey_->end_new_files();
    for (const Scan& scan : scans) {
        for (const PendingFile& file : scan.unchanged_export_files) {
            survey_->add_file(scan.root.path_of(file.relative_path));
        }
    }
    survey_->finish();
}

void Intake::survey_members(const std::string& path, std::string_view relative_path) {
    const auto look_at = [&](const Member& member, Stream& bytes) {
        if (member.skip_reason.empty() && !member.error) {
            subtitles_.notice_member(path + "/" + member.path, bytes);
            survey_->add_member(path + "/" + member.path, bytes);
        }
    };
    // A damaged archive is reported when it is read.
    (void)read_archive(path, rules_, config_.limits, look_at, relative_path);
}

void Intake::survey_parts(std::vector<Archive>& parts, std::span<Scan> scans) {
    survey_.emplace(config_.exports, config_.limits, spool_folder(store_));
    for (const Archive& part : parts) {
        survey_members(part.task.material.path, part.scan->root.relative_path_of(part.task.material));
    }
    survey_->end_new_files();
    const std::string name = export_name_of(parts.front().task.material.path);
    for (Scan& scan : scans) {
        while (const auto earlier = scan.unchanged_archives.extract(name)) {
            // It is read first, so that a run which is stopped still has the new part as its cause.
            parts.insert(parts.begin(), {.scan = &scan, .task = scan.task_for(store_, earlier.mapped())});
            survey_members(parts.front().task.material.path, earlier.mapped().relative_path);
        }
    }
    survey_->finish();
}

bool Intake::assign(Task& task) {
    Material& material = task.material;
    task.assignment = survey_->assignment_for(whole_path_of(material));
    if (!task.assignment) {
        return !reader_.turns_away_forgotten(task);
    }
    material.family = task.assignment->family->name;
    material.subproduct = task.assignment->plan.subproduct;
    material.detection = std::move(task.assignment->detection);
    const std::string reason = reader_.wants_picture(task) ? "" : task.assignment->plan.skip_reason;
    if (!reason.empty()) {
        reader_.pass_over(task, reason);
    }
    return reason.empty() && !reader_.turns_away_forgotten(task);
}

void Intake::read_file(Scan& scan, Task task) {
    throw_if_stopped();
    const std::uint64_t size = task.material.size;
    if (!assign(task)) {
        progress_.advance(size);
        return;
    }
    std::optional<InputFile> bytes;
    const Result<bool> has_members = attempt([&] {
        return is_archive(task.material.path, bytes.emplace(task.material.path).peek(Probe::head_bytes));
    });
    if (has_members.value_or(false)) {
        task.assignment.reset();
        const std::string name = export_name_of(task.material.path);
        const std::scoped_lock lock(mutex_);
        archives_[name].push_back({.scan = &scan, .task = std::move(task)});
        return;
    }
    task.meter = std::make_shared<Meter>(progress_, size, size);
    if (!has_members) {
        reader_.refuse(std::move(task), has_members.error());
    } else if (!task.assignment &&
               may_need_tools(file_extension(task.material.path), task.reading->convert)) {
        const std::scoped_lock lock(mutex_);
        slow_files_.push_back(std::move(task));
    } else {
        load_file(std::move(task), bytes);
    }
}

void Intake::load_file(Task task, std::optional<InputFile>& bytes) {
    task.subtitles = subtitles_.beside(task.material.path);
    if (const auto opened = bytes ? Result<void>() : attempt([&] { bytes.emplace(task.material.path); });
        !opened) {
        reader_.refuse(std::move(task), opened.error());
    } else if (auto conversion = destination_.load(std::move(task), *bytes, pool_)) {
        bytes.reset();
        conversion();
    }
}

void Intake::read_members(Scan& scan, Task archive) {
    // How far into its file an archive is cannot be asked, so its members' sizes stand in, up to its own.
    const std::string path = archive.material.path;
    std::uint64_t uncounted = archive.material.size;
    bool is_empty = true;
    const auto visit = [&](const Member& member, Stream& bytes) {
        is_empty = false;
        Task task = scan.task_for(store_, archive, member);
        const std::uint64_t share = std::min(uncounted, task.material.size / 3);
        uncounted -= share;
        task.meter = std::make_shared<Meter>(progress_, share, task.material.size);
        task.subtitles = subtitles_.beside(path + "/" + member.path);
        read_member(std::move(task), member, bytes);
    };
    const Result<void> read =
        read_archive(path, rules_, config_.limits, visit, scan.root.relative_path_of(archive.material));
    pool_.wait();
    progress_.advance(uncounted);
    if (read) {
        scan.archives_read.insert(path);
    }
    destination_.after_members(path, [&reader = reader_, archive = std::move(archive), read, is_empty] {
        if (!read) {
            reader.refuse(archive, read.error());
        } else if (is_empty) {
            reader.skip(archive, "The archive has no files.");
        } else {
            reader.close_archive(archive);
        }
    });
}

void Intake::read_member(Task task, const Member& member, Stream& bytes) {
    throw_if_stopped();
    const std::string& stamp = task.material.stamp;
    const std::size_t held =
        std::min<std::uint64_t>(member.size.value_or(Original::piece_bytes), Original::piece_bytes);
    if (reader_.turns_away(task, member.skip_reason, member.error)) {
        return;
    }
    if (task.known && !stamp.empty() && task.known->stamp == stamp &&
        task.reading->has_recipe_of(*task.known) && !is_outdated(task)) {
        reader_.repeat(std::move(*task.known));
    } else if (!assign(task)) {
        return;
    } else if (auto conversion = destination_.load(std::move(task), bytes, pool_)) {
        pool_.submit(std::move(conversion), held);
    }
}

}  // namespace recount
