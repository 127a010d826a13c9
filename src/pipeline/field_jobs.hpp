#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "pipeline/config.hpp"
#include "pipeline/field_question.hpp"

namespace recount {

/// Fills the model's fields from the answers that are saved for this text, in the caller's transaction.
/// Returns those that have none, and that nothing else has set.
std::vector<const FieldDeclaration*> fill_from_answers(Store& store, DocumentId document,
                                                       const DocumentOpening& opening,
                                                       std::span<const FieldDeclaration> fields);

/// The model's part in filling fields. Usable from several threads.
class FieldJobs {
public:
    FieldJobs(Store& store, const Config& config, bool is_batch);

    void run(Store& store, const Job& job, ChatModel& model);

    [[nodiscard]] std::int64_t filled() const { return filled_; }

private:
    using Stored = std::shared_ptr<const StoredValues>;

    /// One document's call.
    struct Question {
        const Job& job;
        FieldSource document;
        DocumentOpening opening;
        std::vector<const FieldDeclaration*> fields;
    };

    void answer(Store& store, const Question& question, ChatModel& model);
    [[nodiscard]] std::vector<FieldAnswer> ask(Store& store, const Question& question, ChatModel& model,
                                               const StoredValues& stored) const;
    void commit(Store& store, const Question& question, const std::vector<FieldAnswer>& answers);
    Stored reload(Store& store);

    const Config& config_;
    bool is_batch_;
    Stored at_start_;
    std::atomic<Stored> latest_;
    std::mutex adding_value_;  ///< New values enter the store one document at a time.
    std::atomic<std::int64_t> filled_ = 0;
};

}  // namespace recount
