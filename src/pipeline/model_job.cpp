#include <algorithm>

#include "claims/encoding.hpp"
#include "claims/model/claimify.hpp"
#include "pipeline/extractor.hpp"
#include "pipeline/model_round.hpp"
#include "store/erasure.hpp"

namespace recount {
namespace {

/// Passages in a row, which share a request.
struct Run {
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] std::size_t end() const { return first + count; }
};

/// A run takes wanted passages until it is full. One with nothing to read does not break the row.
std::vector<Run> runs_of(std::span<const Excerpt> excerpts, const std::vector<bool>& is_wanted,
                         std::size_t full_bytes) {
    std::vector<Run> runs;
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < excerpts.size(); ++index) {
        const std::size_t size = readable_bytes(excerpts[index]);
        const bool has_room = !runs.empty() && runs.back().end() == index && bytes < full_bytes;
        if (has_room && (is_wanted[index] || size == 0)) {
            ++runs.back().count;
            bytes += size;
        } else if (is_wanted[index]) {
            runs.push_back({.first = index, .count = 1});
            bytes = size;
        }
    }
    return runs;
}

}  // namespace

/// The model's two steps on the passages of one part that need them.
class Extractor::ModelJob {
public:
    ModelJob(Extractor& extractor, Store& store, const Job& job, const PartReading& reading, ChatModel& model,
             bool is_batch)
        : extractor_(extractor),
          store_(store),
          job_(job),
          reading_(reading),
          model_(model),
          is_batch_(is_batch),
          erasures_(count_erasures(store)),
          lease_(outlasting_a_request(extractor.config_)),
          selections_(reading.size()),
          due_(reading.size()) {}

    void run() {
        take_saved();
        take_step(&ModelJob::lacks_selection, &ModelJob::select);
        // A batch's requests must be the same when their answers come, so its second round waits for all of
        // its first.
        if (!is_batch_ || !error_) {
            take_step(&ModelJob::is_ready_for_claims, &ModelJob::write_claims);
        }
        if (error_ && is_wanted()) {
            throw Failure(*error_);
        }
    }

private:
    using Need = bool (ModelJob::*)(std::size_t) const;
    using Step = Result<void> (ModelJob::*)(Run);

    /// Renews the lease. False once the part is retired, or another worker has the job.
    [[nodiscard]] bool is_wanted() {
        is_abandoned_ = is_abandoned_ || !renew_lease(store_, job_, lease_) ||
                        !is_live(store_, JobSubject::of(job_).part);
        return !is_abandoned_;
    }

    /// False where the text may have been forgotten while the model read it.
    [[nodiscard]] bool may_save() { return count_erasures(store_) == erasures_ || is_wanted(); }

    void take_saved() {
        std::vector<Extracted> ready;
        for (std::size_t index = 0; index < reading_.size(); ++index) {
            const std::string saved = find_selection(store_, reading_.input(index), extractor_.model_basis_);
            if (!saved.empty()) {
                selections_[index] = decode_selection(saved);
            } else if (reading_.excerpts()[index].utterances.empty()) {
                selections_[index].emplace();
            }
            std::optional<Extracted> extracted =
                extractor_.without_model(store_, reading_, index, JobSubject::of(job_).redo);
            due_[index] = !extracted && !reading_.awaits_vision(index);
            if (extracted) {
                ready.push_back(std::move(*extracted));
            }
        }
        commit(ready);
    }

    [[nodiscard]] bool lacks_selection(std::size_t index) const { return due_[index] && !selections_[index]; }

    /// It, and each passage that could lend it a reference, has been through the first step.
    [[nodiscard]] bool is_ready_for_claims(std::size_t index) const {
        for (std::size_t earlier = index - std::min(index, reference_reach); earlier <= index; ++earlier) {
            if (lacks_selection(earlier)) {
                return false;
            }
        }
        return due_[index];
    }

    void take_step(Need needs, Step step) {
        std::vector<bool> wanted(reading_.size());
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            wanted[index] = (this->*needs)(index);
        }
        for (const Run run :
             runs_of(reading_.excerpts(), wanted, extractor_.config_.claims.request_characters)) {
            ask(run, step);
        }
    }

    void ask(Run run, Step step) {
        const auto ask_some = [&](std::size_t first, std::size_t count) {
            return is_wanted() ? (this->*step)({.first = first, .count = count}) : Result<void>();
        };
        if (std::optional<Error> error = ask_in_halves(run.first, run.count, is_batch_, ask_some)) {
            error_ = std::move(error);
        }
    }

    Result<void> select(Run run) {
        const auto excerpts = reading_.excerpts().subspan(run.first, run.count);
        if (std::ranges::all_of(excerpts, [](const Excerpt& one) { return one.utterances.empty(); })) {
            return {};  // Half of a run that was split.
        }
        auto made = select_propositions(model_, excerpts, extractor_.config_.claims.has_summaries);
        if (!made) {
            return std::unexpected(made.error());
        }
        auto transaction = store_.transaction();
        if (!may_save()) {
            return {};
        }
        for (std::size_t index = run.first; index < run.end(); ++index) {
            const Selection& selection = selections_[index].emplace(std::move(made->at(index - run.first)));
            save_selection(store_, reading_.input(index), extractor_.model_basis_, encode(selection));
        }
        transaction.commit();
        return {};
    }

    Result<void> write_claims(Run run) {
        auto made = claimify(model_, reading_.excerpts().first(run.end()),
                             std::span(selections_).first(run.end()), run.count);
        if (!made) {
            return std::unexpected(made.error());
        }
        std::vector<Extracted> ready;
        for (std::size_t index = run.first; index < run.end(); ++index) {
            if (due_[index]) {
                ready.push_back(package(reading_, index, std::move(made->extractions[index - run.first]),
                                        {.extractor = "model",
                                         .basis = extractor_.model_basis_,
                                         .model = made->model,
                                         .depends = reading_.inputs_before(index)}));
            }
        }
        commit(ready);
        return {};
    }

    /// What was paid for is saved even if the part was retired meanwhile, as its next version may have the
    /// same text.
    void commit(std::vector<Extracted>& ready) {
        auto transaction = store_.transaction();
        const bool applies = is_wanted();
        for (Extracted& extracted : ready) {
            if (applies) {
                extractor_.commit(store_, extracted);
            } else if (may_save()) {
                save_extraction(store_, extracted.saved);
            }
        }
        transaction.commit();
    }

    Extractor& extractor_;
    Store& store_;
    const Job& job_;
    const PartReading& reading_;
    ChatModel& model_;
    bool is_batch_;
    std::int64_t erasures_;
    RetryPolicy lease_;
    std::vector<std::optional<Selection>> selections_;
    std::vector<bool> due_;
    std::optional<Error> error_;  ///< The last that left a passage undone.
    bool is_abandoned_ = false;
};

void Extractor::run_job(Store& store, const Job& job, ChatModel& model, bool is_batch) {
    if (const std::optional<PartReading> reading = read(store, JobSubject::of(job).part)) {
        ModelJob(*this, store, job, *reading, model, is_batch).run();
    }
    (void)finish_job(store, job);
}

}  // namespace recount
