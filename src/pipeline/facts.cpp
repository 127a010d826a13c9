#include "pipeline/facts.hpp"

#include <fmt/format.h>

#include "base/stop.hpp"
#include "pipeline/data_files.hpp"
#include "pipeline/interpreter.hpp"
#include "pipeline/merges.hpp"
#include "pipeline/profiles.hpp"
#include "pipeline/reconcile.hpp"
#include "pipeline/recorder.hpp"
#include "store/extractions.hpp"

namespace recount {
namespace {

using ClaimRoute = Interpreter::Route;

constexpr std::size_t claims_per_commit = 5000;

/// Makes evidence of the claims that are due, in one document or in all.
class ClaimReading {
public:
    ClaimReading(Store& store, const Config& config, const Predicates& predicates, std::string_view document)
        : store_(store),
          config_(config),
          predicates_(predicates),
          rules_(load_fact_rules(config)),
          interpreter_(config, predicates),
          document_(document) {}

    void renew_basis() {
        const std::string basis =
            fmt::format("{} {} {}", predicates_.basis(), rules_.basis(), name_of(config_.facts));
        if (has_facts_basis(store_, basis)) {
            return;
        }
        auto transaction = store_.transaction();
        set_facts_basis(store_, basis);
        refile_all(store_, predicates_);
        transaction.commit();
    }

    /// Those that the model has yet to read become jobs.
    void read_due(Progress& progress) {
        if (const std::int64_t due = count_due_claims(store_)) {
            progress.begin("entities", "claims", static_cast<std::uint64_t>(due));
            while (const std::size_t count = read_some()) {
                progress.advance(count);
                throw_if_stopped();
            }
        }
    }

    void run_jobs(ModelRound& round, Progress& progress, Summary& summary) {
        remove_idle_fact_jobs(store_);
        if (count_jobs(store_, facts_queue()) == 0 || (!document_.empty() && queued_ == 0)) {
            return;
        }
        if (!interpreter_.has_model()) {
            summary.notes.emplace_back(
                "Facts wait for a chat model, and none is set. Set one, or set facts.backend to rules.");
            return;
        }
        const std::unique_ptr<Embedder> embedder =
            config_.embedding ? open_embedder(*config_.embedding, Download::never).value_or(nullptr)
                              : nullptr;
        const ModelRound::Task task{.queue = facts_queue(),
                                    .results = "Facts",
                                    .unit = "claims",
                                    .enough = document_.empty() ? std::nullopt : std::optional(queued_)};
        round.run(store_, task, progress, summary, [&](Store& own, const Job& job, ChatModel& model) {
            interpreter_.run_job(own, job, model, embedder.get(), round.is_batch());
        });
        read_due(progress);  // What a batch has answered.
    }

private:
    /// Returns how many it took: 0 once there are none.
    std::size_t read_some() {
        auto transaction = store_.transaction();
        // While another process has text whose claims are still to be made, what has ended may only have
        // moved.
        const DueScope scope{.ended = !document_.empty() || count_due_parts(store_) == 0,
                             .document = document_};
        std::vector<DueClaim> claims = take_due_claims(store_, scope, claims_per_commit);
        const bool has_used_model = has_interpretations(store_);
        Recorder recorder(store_, predicates_);
        std::vector<DueClaim> for_model;
        for (DueClaim& claim : claims) {
            if (!claim.is_current) {
                retract(store_, claim);
                continue;
            }
            const ClaimRoute route = has_used_model || is_for_model(config_.facts, claim.is_by_model)
                                         ? interpreter_.route(store_, recorder, claim)
                                         : ClaimRoute::rules;
            if (route == ClaimRoute::rules) {
                read_by_rules(recorder, claim);
            } else if (route == ClaimRoute::model) {
                for_model.push_back(std::move(claim));
            }
        }
        queued_ += std::ssize(for_model);
        interpreter_.queue(store_, std::move(for_model), !document_.empty());
        transaction.commit();
        return claims.size();
    }

    void read_by_rules(Recorder& recorder, const DueClaim& claim) const {
        std::vector<Verdict> verdicts;
        for (Assertion& assertion : rules_.read(claim.claim, claim.speaker)) {
            verdicts.push_back({.assertion = std::move(assertion)});
        }
        recorder.record(claim, std::move(verdicts), false);
    }

    Store& store_;
    const Config& config_;
    const Predicates& predicates_;
    FactRules rules_;
    Interpreter interpreter_;
    std::string document_;
    std::int64_t queued_ = 0;
};

}  // namespace

void derive_facts(Store& store, const Config& config, ModelRound& round, Progress& progress, Summary& summary,
                  std::string_view document) {
    const Predicates predicates = load_predicates(config);
    ClaimReading reading(store, config, predicates, document);
    reading.renew_basis();
    reading.read_due(progress);
    reading.run_jobs(round, progress, summary);
    join_entities(store, predicates, config.auto_merge);
    if (const std::int64_t due = count_due_slots(store)) {
        progress.begin("facts", "facts", static_cast<std::uint64_t>(due));
        while (const std::size_t count = reconcile_some(store, predicates, summary.new_facts)) {
            progress.advance(count);
            throw_if_stopped();
        }
    }
    refresh_profiles(store);
    summary.unread_claims = pending_facts(store);
}

std::int64_t pending_facts(Store& store) {
    const auto snapshot = store.snapshot();
    return count_due_claims(store) + count_waiting_claims(store) + count_due_slots(store);
}

}  // namespace recount
