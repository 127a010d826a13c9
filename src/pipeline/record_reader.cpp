#include "pipeline/record_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "store/speakers.hpp"

namespace recount {
namespace {

struct OwnerSearch {
    bool is_found = false;
    std::map<std::string, std::int64_t> files_by_speaker;

    /// The owner is in every chat, so those who are in most are named.
    [[nodiscard]] std::string question() const {
        constexpr std::size_t most_names = 3;
        std::vector<std::pair<std::int64_t, std::string>> ranked;
        ranked.reserve(files_by_speaker.size());
        for (const auto& [name, files] : files_by_speaker) {
            ranked.emplace_back(-files, name);
        }
        std::ranges::sort(ranked);
        std::vector<std::string> names;
        for (std::size_t i = 0; i < std::min(most_names, ranked.size()); ++i) {
            names.push_back(ranked[i].second);
        }
        return fmt::format("Nothing in it says who you are. Name yourself with --owner NAME{}.",
                           names.empty() ? "" : fmt::format(" (among the speakers: {})", join(names, ", ")));
    }
};

}  // namespace

RecordReader::RecordReader(Store& store, const Config& config, const ObjectFolder& objects,
                           GivenMetadata& given, OutcomeSink& sink, MaterialReader& materials)
    : store_(store),
      given_(given),
      materials_(materials),
      targets_{.objects = objects,
               .outcomes = sink,
               .tombstones = materials.tombstones(),
               .conversations = {config, objects, sink, materials.tombstones()}} {
    for (const std::string& name : list_owners(store)) {
        targets_.owners.insert(fold_case(one_line(name)));
    }
}

Conversion RecordReader::load(Task task, Stream& bytes, TaskPool& pool) {
    if (!task.has_records()) {
        return materials_.load(std::move(task), bytes);
    }
    Metadata given = given_.for_material(task.material);
    std::shared_ptr<Meter> meter =
        std::move(task.meter);  // The tally lives on until its documents are written.
    std::unique_lock lock(mutex_);
    RecordTally& tally = tallies_.emplace_back(std::move(task), std::move(given));
    lock.unlock();
    const Result<bool> is_small =
        attempt([&] { return bytes.peek(Original::piece_bytes + 1).size() <= Original::piece_bytes; });
    if (is_small.value_or(false)) {
        return [this, &tally, &pool, meter, all = bytes.take(Original::piece_bytes)] {
            MemoryStream stream(all);
            read(tally, stream, pool);
        };
    }
    if (is_small) {
        MeteredStream metered(bytes, meter.get());
        read(tally, metered, pool);
    } else {
        tally.failure = is_small.error();
    }
    return {};
}

void RecordReader::read(RecordTally& tally, Stream& bytes, TaskPool& pool) {
    FileSink sink(tally, targets_, pool);
    if (const Result<void> done = attempt([&] { tally.task.assignment->plan.reader(bytes, sink); }); !done) {
        if (is_fatal(done.error())) {
            throw Failure(done.error());
        }
        tally.failure = done.error();
    }
    sink.finish();
}

void RecordReader::settle(const RecordTally& tally) {
    Task task = tally.task;
    task.material.documents = tally.documents();
    const std::string remarks = tally.remarks();
    const bool has_records = tally.documents() > 0 || tally.has_messages;
    if (!has_records && !tally.forgotten.empty()) {
        materials_.skip_forgotten(*tally.forgotten.begin());
    } else if (tally.failure) {
        Error error = *tally.failure;
        error.problem = trim(fmt::format("{} {}{}", error.problem,
                                         has_records ? "The records before that are stored. " : "", remarks));
        materials_.refuse(std::move(task), error);
    } else if (has_records) {
        materials_.accept(std::move(task), remarks);
    } else if (tally.has_rejected()) {
        materials_.refuse(std::move(task), {.problem = remarks});
    } else {
        materials_.pass_over(std::move(task),
                             remarks.empty() ? "It has no records." : "It gave no documents. " + remarks);
    }
}

void RecordReader::settle_files_without_messages() {
    std::erase_if(tallies_, [&](const RecordTally& tally) {
        if (!tally.has_messages) {
            settle(tally);
        }
        return !tally.has_messages;
    });
}

void RecordReader::after_members(const std::string& archive_path, Conversion settle_archive) {
    settle_files_without_messages();
    if (!tallies_.empty() && tallies_.back().task.material.path == archive_path) {
        held_archives_.push_back(std::move(settle_archive));
    } else {
        settle_archive();
    }
}

void RecordReader::ask_for_owners() {
    std::map<std::string_view, OwnerSearch> searches;
    for (const RecordTally& tally : tallies_) {
        OwnerSearch& search = searches[tally.task.material.family];
        search.is_found = search.is_found || tally.names_owner;
        for (const std::string& name : tally.speakers) {
            ++search.files_by_speaker[name];
        }
    }
    for (const auto& [family, search] : searches) {
        const std::string question = search.is_found ? "" : search.question();
        for (RecordTally& tally : tallies_) {
            if (tally.asks_for_owner && tally.task.material.family == family) {
                tally.warn(question);
            }
        }
    }
}

void RecordReader::finish(TaskPool& pool, Progress& progress) {
    settle_files_without_messages();
    targets_.conversations.write_all(store_, pool, progress);
    pool.wait();
    ask_for_owners();
    for (const RecordTally& tally : tallies_) {
        settle(tally);
    }
    for (Conversion& settle_archive : held_archives_) {
        settle_archive();
    }
}

}  // namespace recount
