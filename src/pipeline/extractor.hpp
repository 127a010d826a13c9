#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "inference/chat.hpp"
#include "pipeline/part_reading.hpp"

namespace recount {

[[nodiscard]] Queue claims_queue();

/// One passage's extraction, ready to commit.
struct Extracted {
    PassageKey key;
    SavedExtraction saved;
    std::vector<OccurrenceWrite> occurrences;
};

/// Decides for each passage whether a saved extraction holds, and makes the rest. Usable from several
/// threads.
class Extractor {
public:
    Extractor(Store& store, const Config& config);

    /// Changes when extractions that are stored may no longer be those that a new store would get.
    [[nodiscard]] std::string plan_basis() const;
    [[nodiscard]] bool has_model() const { return !model_basis_.empty(); }
    [[nodiscard]] std::optional<PartReading> read(Store& store, PartId part) const;

    /// Nothing where that is the model's to make. With `redo`, only today's back end will do.
    [[nodiscard]] std::optional<Extracted> without_model(Store& store, const PartReading& reading,
                                                         std::size_t index, bool redo) const;

    /// Does a job of `claims_queue`, saving each step. Throws what keeps it from finishing.
    void run_job(Store& store, const Job& job, ChatModel& model, bool is_batch);

    /// In the caller's transaction.
    void commit(Store& store, Extracted& extracted);
    [[nodiscard]] std::int64_t new_claims() const { return new_claims_; }

private:
    class ModelJob;

    [[nodiscard]] static Extracted package(const PartReading& reading, std::size_t index,
                                           Extraction extraction, SavedExtraction saved);

    const Config& config_;
    std::string owner_;
    std::string rules_basis_;
    std::string model_basis_;
    std::atomic<std::int64_t> new_claims_ = 0;
};

/// What a job of `claims_queue` is for.
struct JobSubject {
    PartId part;
    bool redo = false;

    [[nodiscard]] static JobSubject of(const Job& job);
    [[nodiscard]] std::string text() const;
};

}  // namespace recount
