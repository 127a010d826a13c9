#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "base/task_pool.hpp"
#include "pipeline/discovery.hpp"
#include "pipeline/subtitle_finder.hpp"
#include "sources/input_file.hpp"

namespace recount {

/// Where the bytes of materials go: into the store, or into a dry run's count.
class Destination {
public:
    virtual ~Destination() = default;

    /// As `MaterialReader::load`. Called from several threads.
    [[nodiscard]] virtual Conversion load(Task task, Stream& bytes, TaskPool& pool) = 0;

    // The pool is idle when these are called.
    /// An archive's own row says that it need not be opened again, so it must follow those of all its
    /// members.
    virtual void after_members(const std::string& /*archive_path*/, Conversion settle_archive) {
        settle_archive();
    }
    virtual void finish(TaskPool& /*pool*/, Progress& /*progress*/) {}
};

/// Surveys the files that scans left pending, and then reads them on every core: first the loose ones, and
/// then the archives, with the parts of one export together. Loose files for OCR or transcription come last.
class Intake {
public:
    Intake(Store& store, const Config& config, const Globs& globs, MaterialReader& reader,
           Destination& destination, Progress& progress);

    void read(std::span<Scan> scans);

private:
    struct Archive {
        Scan* scan = nullptr;
        Task task;
    };

    void survey_files(std::span<Scan> scans);
    void survey_members(const std::string& path, std::string_view relative_path);
    /// Adds the parts that were read on an earlier day, which may have the profile, or a photo's sidecar.
    void survey_parts(std::vector<Archive>& parts, std::span<Scan> scans);
    /// Whether the rest of its export has changed what becomes of a file that has not changed itself.
    [[nodiscard]] bool is_outdated(const Task& task) const;
    void revisit(Scan& scan, const PendingFile& file);
    /// False if the material's family passes it over, or it was forgotten.
    [[nodiscard]] bool assign(Task& task);
    void read_file(Scan& scan, Task task);
    /// `bytes` is empty if the file is still to be opened.
    void load_file(Task task, std::optional<InputFile>& bytes);
    void read_slow_files();
    void read_members(Scan& scan, Task archive);
    void read_member(Task task, const Member& member, Stream& bytes);

    Store& store_;
    const Config& config_;
    SkipRules rules_;
    MaterialReader& reader_;
    Destination& destination_;
    Progress& progress_;
    std::optional<Survey> survey_;  ///< Of what is being read.
    std::mutex mutex_;
    /// Set aside by the workers, by the name that parts share. An archive is read in order, so one thread
    /// reads it and the workers convert.
    std::map<std::string, std::vector<Archive>> archives_;
    std::vector<Task> slow_files_;  ///< Likewise set aside.
    SubtitleFinder subtitles_;
    TaskPool pool_;
};

}  // namespace recount
