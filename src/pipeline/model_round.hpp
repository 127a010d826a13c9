#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pipeline/job_workers.hpp"
#include "pipeline/model_access.hpp"

namespace recount {

/// What the stages that use a chat model will cost, roughly.
class ModelEstimate {
public:
    explicit ModelEstimate(const Config& config) : config_(config) {}

    /// For so many texts of this size in all, as far as `through`.
    void add_texts(double bytes, double texts, Stage through);
    void add_pictures(double pictures, Stage through);
    /// For the declared fields of so many documents of this size in all.
    void add_openings(double bytes, double documents, Stage through);
    /// For the jobs that wait, and the parts that are still to be planned.
    void add_pending(Store& store, Stage through);

    [[nodiscard]] std::int64_t calls() const;
    [[nodiscard]] std::int64_t tokens() const;

private:
    [[nodiscard]] double batches() const;

    const Config& config_;
    double opening_bytes_ = 0;
    double openings_ = 0;
    double requests_ = 0;
    double text_bytes_ = 0;
    double claim_bytes_ = 0;
    double skill_bytes_ = 0;
    double skill_requests_ = 0;
    double pictures_ = 0;
};

/// One pass through the stages. They share its budget, and what it learns of a back end.
class ModelRound {
public:
    using Work = std::function<void(Store&, const Job&, ChatModel&)>;

    struct Task {
        Queue queue;
        std::string_view results;  ///< For notes: "Claims".
        std::string_view unit;     ///< Of the jobs' sizes.
        /// For a note, which cannot wait for a backlog: the items after which no job is begun.
        std::optional<std::int64_t> enough;
    };

    /// What it spends is taken off the budget in `options`.
    ModelRound(const Config& config, ModelOptions& options) : config_(config), options_(options) {}

    /// Works through the queue, unless its cost needs the user's consent.
    void run(Store& store, const Task& task, Progress& progress, Summary& summary, const Work& work);
    /// For work that has no jobs, and stays on `backend.model` where there are other lanes. Throws what the
    /// work does, or that so many tokens need the user's consent.
    void ask_primary(std::int64_t tokens, Summary& summary, const std::function<void(ChatModel&)>& work);
    [[nodiscard]] bool has_budget() const { return options_.max_tokens.has_value(); }
    [[nodiscard]] bool is_batch() const { return options_.is_batch; }

private:
    [[nodiscard]] std::string lack_of_consent(Store& store, const ModelAccess& model) const;

    const Config& config_;
    ModelOptions& options_;
    std::optional<ModelAccess> model_;
};

/// Imported answers are kept until no work is left that could want them.
void sweep_batch_answers(Store& store);

/// Names the models that are set; empty without one.
[[nodiscard]] std::string models_of(const Config& config);

/// A lease that ran out during a slow call would have another worker pay for the same call.
[[nodiscard]] RetryPolicy outlasting_a_request(const Config& config);

/// Asks for `count` items from `first` on. A fault of one request splits it, and at last costs only its item.
/// Returns the last fault that left some undone. One of the back end is thrown, unless this is a batch.
[[nodiscard]] std::optional<Error> ask_in_halves(
    std::size_t first, std::size_t count, bool is_batch,
    const std::function<Result<void>(std::size_t, std::size_t)>& ask);

}  // namespace recount
