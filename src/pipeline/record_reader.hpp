#pragma once

#include <list>
#include <mutex>
#include <string>
#include <vector>

#include "pipeline/file_sink.hpp"
#include "pipeline/intake.hpp"

namespace recount {

/// Reads the files that hold records, and leaves all others to the material reader. A file is accounted for
/// only after all its documents, and for one with messages that is at the end of the run.
class RecordReader final : public Destination {
public:
    RecordReader(Store& store, const Config& config, const ObjectFolder& objects, GivenMetadata& given,
                 OutcomeSink& sink, MaterialReader& materials);

    [[nodiscard]] Conversion load(Task task, Stream& bytes, TaskPool& pool) override;
    void after_members(const std::string& archive_path, Conversion settle_archive) override;
    void finish(TaskPool& pool, Progress& progress) override;

private:
    void read(RecordTally& tally, Stream& bytes, TaskPool& pool);
    void settle(const RecordTally& tally);
    void settle_files_without_messages();
    void ask_for_owners();

    Store& store_;
    GivenMetadata& given_;
    MaterialReader& materials_;
    RecordTargets targets_;
    std::mutex mutex_;
    std::list<RecordTally> tallies_;
    std::vector<Conversion> held_archives_;
};

}  // namespace recount
