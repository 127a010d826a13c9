#include <algorithm>
#include <set>

#include "facts/model/normalise.hpp"
#include "pipeline/fact_questions.hpp"
#include "pipeline/interpreter.hpp"
#include "pipeline/model_round.hpp"

namespace recount {

/// The model's three steps on one batch of claims.
class Interpreter::FactJob {
public:
    FactJob(const Interpreter& interpreter, Store& store, const Job& job, ChatModel& model,
            const Embedder* embedder, bool is_batch)
        : interpreter_(interpreter),
          predicates_(interpreter.predicates_),
          store_(store),
          job_(job),
          model_(model),
          embedder_(embedder),
          is_batch_(is_batch),
          lease_(outlasting_a_request(interpreter.config_)) {}

    void run() {
        take_step(FactStep::normalise, &FactJob::normalise_claims);
        take_step(FactStep::resolve, &FactJob::resolve_names);
        take_step(FactStep::adjudicate, &FactJob::compare_assertions);
        auto transaction = store_.transaction();
        deliver();
        const bool is_finished = waiting_claims(store_, job_.id).empty();
        if (is_finished) {
            (void)finish_job(store_, job_);
        }
        transaction.commit();
        if (!is_finished) {
            throw Failure(error_.value_or(Error{.code = ErrorCode::temporary,
                                                .problem = "What the model was shown changed meanwhile."}));
        }
    }

private:
    using Step = Result<void> (FactJob::*)(std::span<Interpreted>);

    [[nodiscard]] std::vector<DueClaim> load_claims() {
        std::vector<DueClaim> claims;
        for (const OccurrenceId id : waiting_claims(store_, job_.id)) {
            if (std::optional<DueClaim> claim = load_due_claim(store_, id)) {
                claims.push_back(std::move(*claim));
            }
        }
        sort_by_time(claims);
        return claims;
    }

    [[nodiscard]] std::optional<SavedInterpretation> saved_for(const DueClaim& claim) {
        return find_interpretation(store_, input_of(claim), interpreter_.basis_);
    }

    /// Copies are asked about once.
    [[nodiscard]] std::vector<Interpreted> due_for(FactStep step) {
        const auto snapshot = store_.snapshot();
        std::vector<Interpreted> due;
        std::set<Digest> inputs;
        for (DueClaim& claim : load_claims()) {
            const std::optional<SavedInterpretation> saved = saved_for(claim);
            Interpretation made = saved ? decode_interpretation(saved->result) : Interpretation{};
            if (made.next == step && inputs.insert(input_of(claim)).second) {
                due.push_back({.claim = std::move(claim), .made = std::move(made)});
            }
        }
        return due;
    }

    void take_step(FactStep step, Step work) {
        // A batch's requests must be the same when their answers come, so a step waits for all of the last.
        std::vector<Interpreted> due = is_batch_ && error_ ? std::vector<Interpreted>() : due_for(step);
        if (due.empty()) {
            return;
        }
        const auto ask = [&](std::size_t first, std::size_t count) -> Result<void> {
            const std::span<Interpreted> some = std::span(due).subspan(first, count);
            if (!renew_lease(store_, job_, lease_)) {
                return {};
            }
            return (this->*work)(some).transform(
                [&] { save(some, static_cast<FactStep>(std::to_underlying(step) + 1)); });
        };
        if (std::optional<Error> error = ask_in_halves(0, due.size(), is_batch_, ask)) {
            error_ = std::move(error);
        }
    }

    Result<void> normalise_claims(std::span<Interpreted> claims) {
        std::vector<SpokenClaim> spoken;
        for (const Interpreted& one : claims) {
            spoken.push_back({.claim = one.claim.claim, .speaker = one.claim.speaker});
        }
        return normalise(model_, spoken, predicates_).transform([&](std::vector<Interpretation> made) {
            for (std::size_t index = 0; index < claims.size(); ++index) {
                claims[index].made = std::move(made[index]);
            }
        });
    }

    /// None where the embedder fails: the stage of vectors says so, and names still nominate.
    [[nodiscard]] std::vector<Vector> vectors_of(std::span<const Interpreted> claims) const {
        std::vector<std::string> texts;
        for (const Interpreted& one : claims) {
            texts.push_back(one.claim.claim.text);
        }
        return embedder_ != nullptr ? embedder_->embed_passages(texts).value_or(std::vector<Vector>())
                                    : std::vector<Vector>();
    }

    Result<void> resolve_names(std::span<Interpreted> claims) {
        const NameQuestions questions =
            open_names(store_, predicates_, claims, embedder_ != nullptr ? embedder_->generation() : "",
                       vectors_of(claims));
        if (questions.names.empty()) {
            return {};
        }
        return identify(model_, questions.names).transform([&](const auto& answers) {
            for (std::size_t name = 0; name < answers.size(); ++name) {
                for (const std::size_t asker : questions.askers[name]) {
                    if (answers[name]) {
                        claims[asker].made.referents.push_back(*answers[name]);
                    } else {
                        claims[asker].made.refusals.push_back(answers[name].error());
                    }
                }
            }
        });
    }

    Result<void> compare_assertions(std::span<Interpreted> claims) {
        const std::vector<Comparand> assertions = rehearse(store_, predicates_, claims);
        const std::vector<Comparand> facts = facts_near(store_, predicates_, assertions);
        return compare(model_, assertions, facts, predicates_)
            .transform([&](const std::vector<Compared>& compared) {
                auto next = compared.begin();
                for (Interpreted& one : claims) {
                    for (std::size_t count = std::exchange(one.made.verdicts, {}).size(); count > 0;
                         --count) {
                        take_ruling(*next++, one);
                    }
                }
            });
    }

    static void take_ruling(const Compared& compared, Interpreted& into) {
        into.made.refusals.append_range(compared.refusals);
        for (const Comparand& evidence : compared.evidence) {
            const Assertion& assertion = evidence.verdict.assertion;
            into.made.verdicts.push_back(evidence.verdict);
            into.lenders.append_range(std::span(evidence.sources).subspan(1));
            for (const Referent& referent : evidence.referents) {
                const bool is_used = referent.name == assertion.subject.name ||
                                     (assertion.is_relation() && referent.name == assertion.object.name);
                if (is_used && !std::ranges::contains(into.made.referents, referent.name, &Referent::name)) {
                    into.made.referents.push_back(referent);
                }
            }
        }
    }

    /// What was paid for is saved even if its claim ended meanwhile, but not if any of its words were
    /// forgotten.
    void save(std::span<Interpreted> claims, FactStep next) {
        auto transaction = store_.transaction();
        const auto exists = [&](OccurrenceId id) { return load_due_claim(store_, id).has_value(); };
        for (auto& [claim, made, lenders] : claims) {
            made.next = made.verdicts.empty() ? FactStep::done : next;
            if (exists(claim.id) && std::ranges::all_of(lenders, exists)) {
                const SavedInterpretation saved{.input = input_of(claim),
                                                .basis = interpreter_.basis_,
                                                .steps = std::to_underlying(made.next),
                                                .result = encode(made)};
                link_interpretation(store_, claim.id, save_interpretation(store_, saved, lenders).id);
            }
        }
        // The second half of a request that was split can then see the first.
        if (next == FactStep::done) {
            deliver();
        }
        transaction.commit();
    }

    /// Records the claims that are done and still wait. In a batch that is left until all jobs have had their
    /// answers, as it would change what the others ask.
    void deliver() {
        Recorder recorder(store_, predicates_);
        for (const DueClaim& claim : load_claims()) {
            const std::optional<SavedInterpretation> saved = saved_for(claim);
            if (saved && is_done(saved)) {
                stop_waiting(store_, claim.id);
                link_interpretation(store_, claim.id, saved->id);
                is_batch_ ? make_claim_due(store_, claim.id) : record(recorder, claim, *saved);
            }
        }
    }

    const Interpreter& interpreter_;
    const Predicates& predicates_;
    Store& store_;
    const Job& job_;
    ChatModel& model_;
    const Embedder* embedder_;
    bool is_batch_;
    RetryPolicy lease_;
    std::optional<Error> error_;  ///< The last that left a claim undone.
};

void Interpreter::run_job(Store& store, const Job& job, ChatModel& model, const Embedder* embedder,
                          bool is_batch) const {
    FactJob(*this, store, job, model, embedder, is_batch).run();
}

}  // namespace recount
