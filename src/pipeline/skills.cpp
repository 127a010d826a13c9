#include "pipeline/skills.hpp"

#include <mutex>

#include "pipeline/part_batches.hpp"
#include "pipeline/scoring.hpp"
#include "pipeline/skill_reader.hpp"
#include "store/extractions.hpp"
#include "store/reservations.hpp"

namespace recount {
namespace {

/// Many small documents share a commit.
constexpr std::size_t batch_bytes = std::size_t{1024} * 1024;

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
    const auto scan = [&](Store& own, std::size_t index) -> PartStage::Commit {
        return [&reader, &part = due[index], scanned = reader.scan(own, due[index])](Store& writer) {
            if (take_unscanned_part(writer, part)) {
                reader.commit(writer, part, scanned);
            }
        };
    };
    const PartStage stage{.name = "skills",
                          .list = unscanned_parts_list,
                          .batch_bytes = batch_bytes,
                          .batch_parts = refresher.stride(),
                          .read = scan,
                          .after_commit = refresh};
    run_in_batches(store, config, stage, PartStage::parts_of(std::span(due)), progress);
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
