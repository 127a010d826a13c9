#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "inference/chat.hpp"
#include "pipeline/config.hpp"
#include "pipeline/own_words.hpp"
#include "skills/taxonomy.hpp"
#include "store/skill_answers.hpp"

namespace recount {

[[nodiscard]] Queue skills_queue();

struct ScannedPassage {
    PassageKey key;
    std::vector<SkillRecord> records;
    Digest input;
    std::optional<SavedProposals> proposals;  ///< Where the records are a model's.
};

struct ScannedPart {
    std::vector<ScannedPassage> ready;
    std::vector<OwnPassage> for_model;
};

/// Finds the records in a part, with the back end that makes its claims. Usable from several threads.
class SkillReader {
public:
    explicit SkillReader(const Config& config);

    /// Changes when stored records may no longer be those that a new store would get.
    [[nodiscard]] std::string basis() const;
    /// Calls no model.
    [[nodiscard]] ScannedPart scan(Store& store, const UnscannedPart& part) const;
    /// Writes what is ready, and queues the rest. In the caller's transaction.
    void commit(Store& store, const UnscannedPart& part, const ScannedPart& scanned);
    /// Does a job of `skills_queue`, saving each answer. Throws what keeps it from finishing.
    void run_job(Store& store, const Job& job, ChatModel& model, bool is_batch);

    [[nodiscard]] std::int64_t new_records() const { return new_records_; }

private:
    [[nodiscard]] bool is_for_model(Store& store, PassageKey passage, bool redo) const;
    void write(Store& store, const ScannedPassage& passage, bool redo);
    Result<void> ask(Store& store, const Job& job, ChatModel& model, std::span<const OwnPassage> passages);

    const Config& config_;
    Taxonomy taxonomy_;
    std::string model_basis_;
    std::atomic<std::int64_t> new_records_ = 0;
};

}  // namespace recount
