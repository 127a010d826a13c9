#include "pipeline/kept_materials.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/stop.hpp"
#include "pipeline/committer.hpp"
#include "pipeline/job_workers.hpp"
#include "pipeline/material_reader.hpp"
#include "pipeline/subtitle_finder.hpp"
#include "store/queued_materials.hpp"
#include "store/store_lock.hpp"

namespace recount {
namespace {

bool is_due(Readings& readings, const Material& material) {
    return material.recipe.empty() || !readings.of(material.source).has_recipe_of(material);
}

/// Renews a lease for as long as it lives: one long recording can outlast any.
std::jthread keep_leased(const Config& config, const Job& job) {
    return std::jthread([&](const std::stop_token& ending) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        const std::chrono::milliseconds pause(config.retry.lease_ms / 3);
        while (!std::condition_variable_any().wait_for(lock, ending, pause,
                                                       [&] { return ending.stop_requested(); })) {
            // A lease that is lost shows at the commit.
            (void)attempt([&] {
                Store store(config.store, Store::Mode::create);
                return renew_lease(store, job, config.retry);
            });
        }
    });
}

/// Holds a job's outcomes until its one commit. Only the parts of a long document go ahead, unseen.
class ConversionJob final : public OutcomeSink {
public:
    ConversionJob(Store& store, const Config& config, Summary& summary, std::mutex& writing)
        : store_(store), config_(config), summary_(summary), writing_(writing) {}

    void run(const Job& job) {
        const StoreLock adding(store_, StoreLock::Purpose::adding);
        const std::jthread renewing = keep_leased(config_, job);
        convert(job);
        while (!commit(job)) {
            convert(job);
        }
    }

    void put(Outcome outcome) override {
        const std::scoped_lock lock(writing_);
        if (!std::holds_alternative<StagedPart>(outcome)) {
            converted_.back().outcomes.push_back(std::move(outcome));
            return;
        }
        auto transaction = store_.transaction();
        apply_outcome(store_, outcome, summary_);
        transaction.commit();
    }

private:
    struct Converted {
        std::string source;
        Digest hash;
        std::string recipe;
        std::vector<Outcome> outcomes;
    };

    void convert(const Job& job) {
        converted_.clear();
        const ObjectFolder objects(store_);
        GivenMetadata none;
        MaterialReader reader(store_, config_, objects, none, *this, MaterialStatus::processed);
        Readings readings(store_, config_);
        StoredSubtitles subtitles(store_);
        for (const Material& material : queued_materials(store_, job.id)) {
            throw_if_stopped();
            const std::optional<Original> kept =
                is_due(readings, material) ? load_kept_original(store_, material.source) : std::nullopt;
            if (kept) {
                const Reading& reading = readings.of(material.source);
                converted_.push_back(
                    {.source = material.source, .hash = kept->hash, .recipe = reading.recipe});
                OriginalStream bytes(objects, *kept);
                const Task task{.material = material,
                                .known = material,
                                .reading = &reading,
                                .subtitles = subtitles.beside(material.source)};
                if (Conversion conversion = reader.load(task, bytes)) {
                    conversion();
                }
            }
        }
    }

    /// False, with nothing done, if an ingest has given one of the files other options meanwhile.
    bool commit(const Job& job) {
        const std::scoped_lock lock(writing_);
        auto transaction = store_.transaction();
        if (!finish_job(store_, job)) {
            return true;
        }
        // An ingest may have read a newer version meanwhile.
        const std::vector<Material> waiting = queued_materials(store_, job.id);
        std::erase_if(converted_, [&](const Converted& one) {
            const auto row = std::ranges::find(waiting, one.source, &Material::source);
            return row == waiting.end() || row->hash != one.hash;
        });
        Readings readings(store_, config_);
        if (std::ranges::any_of(converted_, [&](const Converted& one) {
                return one.recipe != readings.of(one.source).recipe;
            })) {
            return false;
        }
        for (const Converted& one : converted_) {
            for (const Outcome& outcome : one.outcomes) {
                apply_outcome(store_, outcome, summary_);
                if (const auto* last = std::get_if<MaterialOutcome>(&outcome)) {
                    summary_.count(last->material);
                }
            }
        }
        unqueue_materials(store_, job.id);
        transaction.commit();
        return true;
    }

    Store& store_;
    const Config& config_;
    Summary& summary_;
    std::mutex& writing_;
    std::vector<Converted> converted_;
};

}  // namespace

void queue_kept(Store& store, const Config& config) {
    Readings readings(store, config);
    std::vector<Material> due = unqueued_materials(store);
    std::erase_if(due, [&](const Material& material) { return !is_due(readings, material); });
    queue_conversions(store, due);
}

void convert_kept(Store& store, const Config& config, Progress& progress, Summary& summary) {
    queue_kept(store, config);
    const std::int64_t files = count_items(store, conversion_queue());
    if (files == 0) {
        return;
    }
    resume_jobs(store, conversion_queue());
    progress.begin("convert", "files", static_cast<std::uint64_t>(files));
    std::mutex writing;
    JobWorkers workers(config, conversion_queue(), progress);
    workers.run({.threads = config.threads},
                [&](Store& own, const Job& job) { ConversionJob(own, config, summary, writing).run(job); });
    workers.report(store, "Conversions", summary);
}

}  // namespace recount
