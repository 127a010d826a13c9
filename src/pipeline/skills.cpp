#include "pipeline/skills.hpp"

#include <mutex>

#include "base/stop.hpp"
#include "base/task_pool.hpp"
#include "pipeline/scoring.hpp"
#include "pipeline/skill_reader.hpp"
#include "store/extractions.hpp"

namespace recount {
namespace {

/// Many small documents share a commit.
constexpr std::size_t batch_bytes = std::size_t{1024} * 1024;
constexpr std::size_t bytes_per_part = 200;

/// Scores on the way, for someone who watches a long ingest. The last scoring gives the same graph without
/// it.
class Refresher {
public:
    Refresher(const SkillSettings& settings, std::size_t parts)
        : settings_(settings), is_small_(parts <= settings.small_run_parts) {}

    [[nodiscard]] bool is_on() const {
        return settings_.refreshes_live && settings_.score_mode != ScoreMode::none;
    }
    /// How many parts may share a commit.
    [[nodiscard]] std::size_t stride() const {
        const std::size_t parts = is_small_ ? 1 : settings_.refresh_records;
        return is_on() ? parts : std::numeric_limits<std::size_t>::max();
    }

    /// `records` is how many the run has found in all.
    [[nodiscard]] bool is_due_at(std::int64_t records) {
        const auto waiting = static_cast<std::size_t>(records - scored_);
        const bool has_waited = Time::now().unix_ms - last_.unix_ms >= settings_.refresh_ms;
        const bool has_enough = is_small_ || (has_waited && waiting >= settings_.refresh_records);
        if (!is_on() || waiting == 0 || !has_enough) {
            return false;
        }
        scored_ = records;
        last_ = Time::now();
        return true;
    }

private:
    const SkillSettings& settings_;
    bool is_small_;
    std::int64_t scored_ = 0;
    Time last_ = Time::now();
};

/// Reads on every core, and lets one thread write at a time.
class Scanning {
public:
    /// `after_commit` is called by one thread at a time.
    Scanning(SkillReader& reader, std::span<const UnscannedPart> due, std::size_t stride, Progress& progress,
             std::function<void(Store&)> after_commit)
        : reader_(reader),
          due_(due),
          stride_(stride),
          progress_(progress),
          after_commit_(std::move(after_commit)) {}

    void work(Store& store) {
        for (std::span<const UnscannedPart> batch = next(); !batch.empty(); batch = next()) {
            const std::vector<ScannedPart> scanned = scan(store, batch);
            const std::scoped_lock lock(writing_);
            auto transaction = store.transaction();
            for (std::size_t index = 0; index < batch.size(); ++index) {
                if (take_unscanned_part(store, batch[index])) {
                    reader_.commit(store, batch[index], scanned[index]);
                }
                progress_.advance(batch[index].size);
            }
            transaction.commit();
            after_commit_(store);
        }
    }

private:
    std::span<const UnscannedPart> next() {
        const std::scoped_lock lock(mutex_);
        std::size_t count = 0;
        for (std::size_t bytes = 0; count < std::min(due_.size(), stride_) && bytes < batch_bytes; ++count) {
            bytes += due_[count].size + bytes_per_part;
        }
        return std::exchange(due_, due_.subspan(count)).first(count);
    }

    std::vector<ScannedPart> scan(Store& store, std::span<const UnscannedPart> batch) const {
        const auto snapshot = store.snapshot();
        std::vector<ScannedPart> scanned;
        for (const UnscannedPart& part : batch) {
            throw_if_stopped();
            scanned.push_back(reader_.scan(store, part));
        }
        return scanned;
    }

    SkillReader& reader_;
    std::span<const UnscannedPart> due_;
    std::size_t stride_;
    Progress& progress_;
    std::function<void(Store&)> after_commit_;
    std::mutex mutex_;
    std::mutex writing_;
};

void scan_parts(Store& store, const Config& config, Scanning& scanning, std::span<const UnscannedPart> due,
                Progress& progress) {
    std::uint64_t bytes = 0;
    for (const UnscannedPart& part : due) {
        bytes += part.size;
    }
    progress.begin("skills", "bytes", bytes);
    const std::size_t helpers = std::min<std::size_t>(config.threads - 1, bytes / batch_bytes);
    TaskPool pool(helpers);
    for (std::size_t count = 0; count < helpers; ++count) {
        pool.submit([&] {
            Store own(config.store, Store::Mode::create);
            scanning.work(own);
        });
    }
    scanning.work(store);
    pool.wait();
}

void run_jobs(Store& store, const Config& config, ModelRound& model, Progress& progress, Summary& summary,
              bool is_note, const ModelRound::Work& work) {
    remove_retired_jobs(store, skills_queue().stage);
    if (count_jobs(store, skills_queue()) == 0) {
        return;
    }
    if (config.chat.pool().empty()) {
        summary.notes.emplace_back(
            "Skills wait for a chat model, and none is set. Set one, or set skills.backend to rules.");
        return;
    }
    const ModelRound::Task task{.queue = skills_queue(),
                                .results = "Skills",
                                .unit = "bytes",
                                .enough = is_note ? std::optional(1) : std::nullopt};
    model.run(store, task, progress, summary, work);
}

}  // namespace

void derive_skills(Store& store, const Config& config, ModelRound& model, Progress& progress,
                   Summary& summary, std::string_view document) {
    SkillReader reader(config);
    renew_skills_basis(store, reader.basis());
    const std::vector<UnscannedPart> due = list_unscanned_parts(store, document);
    Refresher refresher(config.skills,
                        due.size() + static_cast<std::size_t>(count_jobs(store, skills_queue())));
    std::mutex refreshing;
    const auto refresh = [&](Store& own) {
        const std::scoped_lock lock(refreshing);
        // A budget is divided among the steps as each ends, so it allows no step within another.
        if (!model.has_budget() && refresher.is_due_at(reader.new_records())) {
            score_skills(own, config, ScoreMode::incremental, model, summary);
        }
    };
    if (!due.empty()) {
        Scanning scanning(reader, due, refresher.stride(), progress, refresh);
        scan_parts(store, config, scanning, due, progress);
    }
    run_jobs(store, config, model, progress, summary, !document.empty(),
             [&](Store& own, const Job& job, ChatModel& chat) {
                 reader.run_job(own, job, chat, model.is_batch());
                 refresh(own);
             });
    summary.new_skill_records += reader.new_records();
    const ScoreMode mode = config.skills.score_mode;
    if (mode == ScoreMode::full || (mode == ScoreMode::incremental && has_skills_to_score(store, config))) {
        score_skills(store, config, mode, model, summary);
    }
    summary.unscored = pending_skills(store);
}

std::int64_t pending_skills(Store& store) {
    const auto snapshot = store.snapshot();
    return count_unscanned_parts(store) + count_jobs(store, skills_queue()) + count_due_candidates(store);
}

}  // namespace recount
