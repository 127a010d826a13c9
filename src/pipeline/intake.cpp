#include "pipeline/intake.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/stop.hpp"

namespace recount {

void Intake::read(Scan& scan) {
    for (const PendingFile& file : scan.pending) {
        throw_if_stopped();
        pool_.submit([this, task = scan.task_for(store_, file)]() mutable { read_file(std::move(task)); });
    }
    pool_.wait();
    std::ranges::sort(archives_, {}, [](const Task& task) { return task.material.source; });
    for (Task& archive : std::exchange(archives_, {})) {
        read_members(scan, std::move(archive));
    }
}

void Intake::read_file(Task task) {
    throw_if_stopped();
    const std::uint64_t size = task.material.size;
    std::optional<FileStream> bytes;
    const Result<bool> has_members = attempt([&] {
        return is_archive(task.material.path, bytes.emplace(task.material.path).peek(Probe::head_bytes));
    });
    if (has_members.value_or(false)) {
        const std::scoped_lock lock(mutex_);
        archives_.push_back(std::move(task));
        return;
    }
    if (!has_members) {
        reader_.refuse(std::move(task), has_members.error());
    } else if (auto conversion = reader_.load(std::move(task), *bytes)) {
        bytes.reset();
        conversion();
    }
    progress_.advance(size);
}

void Intake::read_members(Scan& scan, Task archive) {
    // How far into its file an archive is cannot be asked, so its members' sizes stand in, up to its own.
    std::uint64_t uncounted = archive.material.size;
    bool is_empty = true;
    const Result<void> read = read_archive(
        archive.material.path, rules_, config_.limits,
        [&](const Member& member, Stream& bytes) {
            is_empty = false;
            read_member(scan.task_for(store_, archive, member), member, bytes);
            const std::uint64_t share = std::min(uncounted, member.size.value_or(0) / 3);
            uncounted -= share;
            progress_.advance(share);
        },
        scan.root.relative_path_of(archive.material));
    // The archive's own row says that it need not be opened again, so it must follow all its members.
    pool_.wait();
    progress_.advance(uncounted);
    if (!read) {
        reader_.refuse(std::move(archive), read.error());
        return;
    }
    scan.archives_read.insert(archive.material.path);
    if (is_empty) {
        reader_.skip(std::move(archive), "The archive has no files.");
    } else {
        reader_.close_archive(std::move(archive));
    }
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
        task.reading->has_recipe_of(*task.known)) {
        reader_.repeat(std::move(*task.known));
    } else if (auto conversion = reader_.load(std::move(task), bytes)) {
        pool_.submit(std::move(conversion), held);
    }
}

}  // namespace recount
