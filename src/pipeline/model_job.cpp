#include <algorithm>
#include <functional>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "claims/encoding.hpp"
#include "claims/model/claimify.hpp"
#include "pipeline/extractor.hpp"

namespace recount {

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
          selections_(reading.size()),
          due_(reading.size()) {}

    void run() {
        take_saved();
        in_requests([&](std::size_t index) { return due_[index] && !selections_[index]; }, &ModelJob::select);
        // A batch's requests must be the same when their answers come, so its second round waits for all of
        // its first.
        if (!is_batch_ || !error_) {
            in_requests([&](std::size_t index) { return due_[index] && is_ready(index); },
                        &ModelJob::write_claims);
        }
        if (error_) {
            throw Failure(*error_);
        }
    }

private:
    struct Run {
        std::size_t first = 0;
        std::size_t count = 0;
    };
    using Step = Result<void> (ModelJob::*)(Run);

    void take_saved() {
        std::vector<Extracted> ready;
        for (std::size_t index = 0; index < reading_.size(); ++index) {
            if (const std::string saved =
                    find_selection(store_, reading_.input(index), extractor_.model_basis_);
                !saved.empty()) {
                selections_[index] = decode_selection(saved);
            } else if (reading_.excerpts()[index].utterances.empty()) {
                selections_[index].emplace();
            }
            std::optional<Extracted> extracted =
                extractor_.without_model(store_, reading_, index, JobSubject::of(job_).redo);
            due_[index] = !extracted;
            if (extracted) {
                ready.push_back(std::move(*extracted));
            }
        }
        commit(ready);
    }

    /// Whether it, and each passage that could lend it a reference, has been through the first step.
    [[nodiscard]] bool is_ready(std::size_t index) const {
        for (std::size_t earlier = index - std::min(index, reference_reach); earlier <= index; ++earlier) {
            if (due_[earlier] && !selections_[earlier]) {
                return false;
            }
        }
        return true;
    }

    /// A request takes passages in a row until it is full. One with nothing to read does not break the row.
    void in_requests(const std::function<bool(std::size_t)>& is_wanted, Step step) {
        const auto size_of = [&](std::size_t index) { return readable_bytes(reading_.excerpts()[index]); };
        for (std::size_t first = 0; first < reading_.size();) {
            std::size_t end = first;
            for (std::size_t size = 0;
                 end < reading_.size() && size < extractor_.config_.claims.request_characters;
                 size += size_of(end++)) {
                if (!is_wanted(end) && (end == first || size_of(end) > 0)) {
                    break;
                }
            }
            if (end > first) {
                ask({.first = first, .count = end - first}, step);
            }
            first = std::max(end, first + 1);
        }
    }

    void ask(Run run, Step step) {
        throw_if_stopped();
        if (!renew_lease(store_, job_, extractor_.config_.retry)) {
            fail(ErrorCode::temporary, "Another worker has taken the job over.");
        }
        const Result<void> done = (this->*step)(run);
        if (done) {
            return;
        }
        const ErrorCode code = done.error().code;
        const bool is_of_request = code == ErrorCode::limit || code == ErrorCode::bad_input;
        if (is_of_request && run.count > 1) {
            ask({.first = run.first, .count = run.count / 2}, step);
            ask({.first = run.first + (run.count / 2), .count = run.count - (run.count / 2)}, step);
        } else if (is_of_request) {
            error_ = {.code = ErrorCode::temporary,
                      .problem = done.error().problem,
                      .next_step = done.error().next_step};
        } else if (is_batch_) {
            error_ = done.error();
        } else {
            throw Failure(done.error());
        }
    }

    Result<void> select(Run run) {
        const auto excerpts = reading_.excerpts().subspan(run.first, run.count);
        if (std::ranges::all_of(excerpts,
                                [](const Excerpt& excerpt) { return excerpt.utterances.empty(); })) {
            return {};
        }
        return select_propositions(model_, excerpts, extractor_.config_.claims.has_summaries)
            .transform([&](std::vector<Selection> made) {
                auto transaction = store_.transaction();
                for (std::size_t at = 0; at < run.count; ++at) {
                    save_selection(store_, reading_.input(run.first + at), extractor_.model_basis_,
                                   encode(made[at]));
                    selections_[run.first + at] = std::move(made[at]);
                }
                transaction.commit();
            });
    }

    Result<void> write_claims(Run run) {
        const std::size_t end = run.first + run.count;
        return claimify(model_, reading_.excerpts().first(end), std::span(selections_).first(end), run.count)
            .transform([&](Claimified made) {
                std::vector<Extracted> ready;
                for (std::size_t index = run.first; index < end; ++index) {
                    if (due_[index]) {
                        ready.push_back(package(reading_, index,
                                                std::move(made.extractions[index - run.first]),
                                                {.extractor = "model",
                                                 .basis = extractor_.model_basis_,
                                                 .model = made.model,
                                                 .depends = reading_.inputs_before(index)}));
                    }
                }
                commit(ready);
            });
    }

    /// What was paid for is saved even if the part was retired meanwhile, as its next version may have the
    /// same text.
    void commit(std::vector<Extracted>& ready) {
        auto transaction = store_.transaction();
        const bool applies =
            renew_lease(store_, job_, extractor_.config_.retry) && is_live(store_, JobSubject::of(job_).part);
        for (Extracted& extracted : ready) {
            if (applies) {
                extractor_.commit(store_, extracted);
            } else {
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
    std::vector<std::optional<Selection>> selections_;
    std::vector<bool> due_;
    std::optional<Error> error_;
};

void Extractor::run_job(Store& store, const Job& job, ChatModel& model, bool is_batch) {
    if (const std::optional<PartReading> reading = read(store, JobSubject::of(job).part)) {
        ModelJob(*this, store, job, *reading, model, is_batch).run();
    }
    (void)finish_job(store, job);
}

}  // namespace recount
