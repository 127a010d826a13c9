#include "pipeline/skills.hpp"

#include <mutex>

#include "base/stop.hpp"
#include "base/task_pool.hpp"
#include "pipeline/fact_files.hpp"
#include "pipeline/own_words.hpp"
#include "pipeline/scoring.hpp"
#include "skills/rules.hpp"

namespace recount {
namespace {

/// Many small documents share a commit.
constexpr std::size_t batch_bytes = std::size_t{1024} * 1024;
constexpr std::size_t bytes_per_part = 200;

struct ScannedPassage {
    PassageKey key;
    std::vector<SkillRecord> records;
};

std::vector<ScannedPassage> scan(Store& store, const UnscannedPart& part, const Taxonomy& taxonomy) {
    std::vector<ScannedPassage> scanned;
    for (const OwnPassage& passage : read_own_words(store, part)) {
        scanned.push_back({.key = passage.key});
        if (!passage.text.words.empty()) {
            scanned.back().records = read_skills(passage.text, taxonomy);
        }
    }
    return scanned;
}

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
    [[nodiscard]] std::size_t stride() const { return is_small_ ? 1 : settings_.refresh_records; }

    [[nodiscard]] bool is_due_after(std::int64_t records) {
        waiting_ += static_cast<std::size_t>(records);
        const bool has_waited = Time::now().unix_ms - last_.unix_ms >= settings_.refresh_ms;
        if (!is_on() || waiting_ == 0 ||
            !(is_small_ || (has_waited && waiting_ >= settings_.refresh_records))) {
            return false;
        }
        waiting_ = 0;
        last_ = Time::now();
        return true;
    }

private:
    const SkillSettings& settings_;
    bool is_small_;
    std::size_t waiting_ = 0;
    Time last_ = Time::now();
};

/// Reads on every core, and lets one thread write at a time.
class Scanning {
public:
    Scanning(const Config& config, ModelRound& model, std::span<const UnscannedPart> due, Progress& progress,
             Summary& summary)
        : config_(config),
          model_(model),
          taxonomy_(load_taxonomy(config)),
          refresher_(config.skills, due.size()),
          due_(due),
          progress_(progress),
          summary_(summary) {}

    void work(Store& store) {
        for (std::span<const UnscannedPart> batch = next(); !batch.empty(); batch = next()) {
            const std::vector<std::vector<ScannedPassage>> scanned = scan_all(store, batch);
            const std::scoped_lock lock(writing_);
            const std::int64_t records = commit(store, batch, scanned);
            summary_.new_skill_records += records;
            if (refresher_.is_due_after(records)) {
                score_skills(store, config_, ScoreMode::incremental, model_, summary_);
            }
        }
    }

private:
    std::span<const UnscannedPart> next() {
        const std::scoped_lock lock(mutex_);
        const std::size_t most =
            std::min(due_.size(), refresher_.is_on() ? refresher_.stride() : due_.size());
        std::size_t count = 0;
        for (std::size_t bytes = 0; count < most && bytes < batch_bytes; ++count) {
            bytes += due_[count].size + bytes_per_part;
        }
        return std::exchange(due_, due_.subspan(count)).first(count);
    }

    std::vector<std::vector<ScannedPassage>> scan_all(Store& store,
                                                      std::span<const UnscannedPart> batch) const {
        const auto snapshot = store.snapshot();
        std::vector<std::vector<ScannedPassage>> scanned;
        for (const UnscannedPart& part : batch) {
            throw_if_stopped();
            scanned.push_back(scan(store, part, taxonomy_));
        }
        return scanned;
    }

    std::int64_t commit(Store& store, std::span<const UnscannedPart> batch,
                        std::span<const std::vector<ScannedPassage>> scanned) {
        auto transaction = store.transaction();
        std::int64_t records = 0;
        for (std::size_t index = 0; index < batch.size(); ++index) {
            progress_.advance(batch[index].size);
            if (!take_unscanned_part(store, batch[index])) {
                continue;
            }
            for (const ScannedPassage& passage : scanned[index]) {
                records += replace_skill_records(store, passage.key, passage.records, false);
            }
        }
        transaction.commit();
        return records;
    }

    const Config& config_;
    ModelRound& model_;
    Taxonomy taxonomy_;
    Refresher refresher_;
    std::span<const UnscannedPart> due_;
    Progress& progress_;
    Summary& summary_;
    std::mutex mutex_;
    std::mutex writing_;
};

void scan_parts(Store& store, const Config& config, Scanning& scanning, std::uint64_t bytes) {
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

}  // namespace

void derive_skills(Store& store, const Config& config, ModelRound& model, Progress& progress,
                   Summary& summary, std::string_view document) {
    renew_skills_basis(store, load_taxonomy(config).basis() + " " + skill_rules_basis());
    if (const std::vector<UnscannedPart> due = list_unscanned_parts(store, document); !due.empty()) {
        std::uint64_t bytes = 0;
        for (const UnscannedPart& part : due) {
            bytes += part.size;
        }
        progress.begin("skills", "bytes", bytes);
        Scanning scanning(config, model, due, progress, summary);
        scan_parts(store, config, scanning, bytes);
    }
    const ScoreMode mode = config.skills.score_mode;
    if (mode == ScoreMode::full || (mode == ScoreMode::incremental && has_skills_to_score(store, config))) {
        score_skills(store, config, mode, model, summary);
    }
    summary.unscored = pending_skills(store);
}

std::int64_t pending_skills(Store& store) {
    const auto snapshot = store.snapshot();
    return count_unscanned_parts(store) + count_due_candidates(store);
}

}  // namespace recount
