#include "exports/folder.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "exports/inner_path.hpp"
#include "store/exported.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view foreign = "Recount did not write it.";
constexpr std::string_view edited = "It was edited. Delete it to have it written again.";
constexpr std::string_view edited_and_stale =
    "It was edited, and what it shows is no longer part of the export. Delete it yourself.";
constexpr std::string_view blocked = "A link, or something else that Recount did not make, is in the way.";

mode_t folder_mode(Audience audience) {
    return audience == Audience::owner ? 0700 : 0777;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string make_folder(const fs::path& given, const fs::path& store, Audience audience) {
    fs::path path = fs::weakly_canonical(fs::absolute(given));
    path = path.has_filename() ? path : path.parent_path();
    if (lies_in(path, store)) {
        fail(ErrorCode::usage, fmt::format("{} is in the store's own folder.", path.string()),
             "Export to a folder outside it.");
    }
    if (fs::exists(path) && !fs::is_directory(path)) {
        fail(ErrorCode::usage, fmt::format("An export is a folder, and {} is a file.", path.string()));
    }
    std::error_code reported_below;
    fs::create_directories(path.parent_path(), reported_below);
    if (::mkdir(path.c_str(), folder_mode(audience)) != 0 && errno != EEXIST) {
        throw Failure(system_error("create", path.string()));
    }
    return path;
}

}  // namespace

ExportFolder::ExportFolder(Store& store, const fs::path& path, std::string_view kind, Audience audience)
    : path_(make_folder(path, store.folder(), audience)),
      store_(store.folder()),
      audience_(audience),
      root_(lock_export(path_, Access::writing)) {
    open_record(fmt::format("{}{}", kind, audience == Audience::everyone ? " --public" : ""));
    remember_export(store, path_);
}

void ExportFolder::open_record(const std::string& kind) {
    after_.kind = kind;
    if (auto record = ExportRecord::read(root_, path_)) {
        before_ = std::move(*record);
    } else if (InnerPath(root_, path_, ExportRecord::name).state() == InnerPath::State::free) {
        before_.kind = kind;
        save(before_);
    } else {
        fail(ErrorCode::usage,
             fmt::format("{}/{} is not the record of an export.", path_, ExportRecord::name),
             "Remove it, or export to another folder.");
    }
    if (before_.kind != kind) {
        fail(ErrorCode::usage, fmt::format("{} holds the files of `export {}`.", path_, before_.kind),
             "Give each export a folder of its own.");
    }
}

void ExportFolder::put(const std::string& path, std::string_view bytes) {
    put(path, sha256(bytes), [&](const Sink& sink) { sink(bytes); });
}

void ExportFolder::put(const std::string& path, const Digest& inputs, const Maker& make) {
    throw_if_stopped();
    if (!is_inner_path(path) || lies_in(fs::path(path_) / path, store_)) {
        fail(ErrorCode::usage, fmt::format("{} would lie outside {}, or in the store.", path, path_),
             "Export to another folder.");
    }
    std::string key = inputs.abbreviated(recorded_hash_length);
    InnerPath place(root_, path_, path);
    if (place.state() == InnerPath::State::blocked) {
        leave_alone(path, blocked);
        return;
    }
    if (place.state() == InnerPath::State::file) {
        // A stamp is enough to leave a file as it is. To replace it, its bytes must be ours.
        const auto known = before_.files.find(path);
        const bool is_untouched = known != before_.files.end() && known->second.back().inputs == key &&
                                  known->second.back().stamp == place.stamp();
        const std::optional<Written> own = is_untouched ? known->second.back() : own_state(path, place);
        if (!own) {
            leave_alone(path, had(path) ? edited : foreign);
            return;
        }
        after_.files[path] = {*own};
        if (own->inputs == key) {
            ++report_.unchanged;
            return;
        }
    }
    write(path, place, std::move(key), make);
}

void ExportFolder::write(const std::string& path, InnerPath& place, std::string inputs, const Maker& make) {
    Written written = draft(make);
    written.inputs = std::move(inputs);
    if (const auto same = after_.files.find(path);
        same != after_.files.end() && same->second.front().hash == written.hash) {
        same->second.front().inputs = written.inputs;
        ++report_.unchanged;
        return;
    }
    // The record first, the file second: a crash in between leaves a line too many, where the other order
    // would leave a file that nobody ever removes.
    const std::string record_path = path_ + '/' + ExportRecord::name;
    if (!journal_) {
        journal_ = open_file(record_path, O_WRONLY | O_NOFOLLOW);
        journal_size_ = fs::file_size(record_path);
    }
    const std::string line = ExportRecord::line(path, written);
    write_at(journal_, line, journal_size_, record_path);
    journal_size_ += line.size();
    if (!place.take(ExportRecord::draft_name, folder_mode(audience_))) {
        leave_alone(path, had(path) ? edited : foreign);
        return;
    }
    after_.files[path] = {std::move(written)};
    ++report_.written;
}

Written ExportFolder::draft(const Maker& make) {
    ::unlinkat(root_.get(), ExportRecord::draft_name, 0);
    const Descriptor file(::openat(root_.get(), ExportRecord::draft_name,
                                   O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, folder_mode(audience_) & 0666U));
    if (!file) {
        throw Failure(system_error("write in", path_));
    }
    Hasher hasher;
    std::uint64_t size = 0;
    make([&](std::string_view bytes) {
        write_at(file, bytes, size, path_);
        size += bytes.size();
        hasher.add(bytes);
    });
    return {.hash = hasher.finish().abbreviated(recorded_hash_length), .stamp = stamp_of(file, path_)};
}

void ExportFolder::save(const ExportRecord& record) {
    (void)draft([&](const Sink& sink) { sink(record.text()); });
    // Files that lost their record to a power cut could never be told from the user's.
    const std::string draft_path = path_ + '/' + ExportRecord::draft_name;
    if (::fsync(open_file(draft_path, O_RDONLY | O_NOFOLLOW).get()) != 0 ||
        ::renameat(root_.get(), ExportRecord::draft_name, root_.get(), ExportRecord::name) != 0) {
        throw Failure(system_error("write in", path_));
    }
}

std::optional<Written> ExportFolder::own_state(const std::string& path, const InnerPath& place) const {
    const auto known = before_.files.find(path);
    if (known == before_.files.end()) {
        return std::nullopt;
    }
    const auto state = std::ranges::find(known->second, place.hash(), &Written::hash);
    if (state == known->second.end()) {
        return std::nullopt;
    }
    return Written{.inputs = state->inputs, .hash = state->hash, .stamp = place.stamp()};
}

void ExportFolder::leave_alone(const std::string& path, std::string_view reason) {
    report_.left_alone.emplace_back(path, reason);
    // It stays on record, so that an ingest still passes it over, and undoing the edit makes it ours again.
    if (const auto known = before_.files.find(path); known != before_.files.end()) {
        after_.files[path] = known->second;
    }
}

ExportReport ExportFolder::finish() {
    for (const auto& [path, states] : before_.files) {
        if (after_.files.contains(path)) {
            continue;
        }
        InnerPath place(root_, path_, path);
        if (place.state() != InnerPath::State::file) {
            continue;
        }
        if (own_state(path, place)) {
            place.remove();
            ++report_.removed;
        } else {
            leave_alone(path, edited_and_stale);
        }
    }
    // A run that changes nothing touches nothing, or whoever watches the folder would never rest.
    if (journal_ || after_ != before_) {
        save(after_);
    } else if (InnerPath left_over(root_, path_, ExportRecord::draft_name);
               left_over.state() == InnerPath::State::file) {
        left_over.remove();
    }
    return std::move(report_);
}

}  // namespace recount
