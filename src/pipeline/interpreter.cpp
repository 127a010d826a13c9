#include "pipeline/interpreter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "facts/model/prompts.hpp"
#include "pipeline/model_round.hpp"

namespace recount {
namespace {

std::int64_t time_of(const DueClaim& claim) {
    return claim.said.value_or(Time{}).unix_ms;
}

}  // namespace

Interpreter::Interpreter(const Config& config, const Predicates& predicates)
    : config_(config),
      predicates_(predicates),
      basis_(config.chat.pool().empty()
                 ? ""
                 : fmt::format("model/{}/{}", fact_prompts_version(), models_of(config))) {}

Digest Interpreter::input_of(const DueClaim& claim) {
    const Window& window = claim.claim.window;
    return hash_fields({claim.claim.text, window.from, window.to, name_of(window.precision),
                        name_of(window.kind), claim.speaker, claim.account,
                        claim.said ? to_iso_date(*claim.said) : ""});
}

bool Interpreter::is_done(const std::optional<SavedInterpretation>& saved) {
    return saved && saved->steps == std::to_underlying(FactStep::done);
}

void Interpreter::record(Recorder& recorder, const DueClaim& claim, const SavedInterpretation& saved) {
    Interpretation interpretation = decode_interpretation(saved.result);
    recorder.record(claim, std::move(interpretation.verdicts), true, interpretation.referents);
}

void Interpreter::sort_by_time(std::vector<DueClaim>& claims) {
    std::ranges::stable_sort(claims, {}, time_of);
}

Interpreter::Route Interpreter::route(Store& store, Recorder& recorder, const DueClaim& claim) const {
    const bool is_models = is_for_model(config_.facts, claim.is_by_model);
    // What it has stays, whatever the settings and the patterns are now.
    std::optional<SavedInterpretation> saved = interpretation_of(store, claim.id);
    if (is_models && !is_done(saved)) {
        saved = find_interpretation(store, input_of(claim), basis_);
    }
    if (saved && is_done(saved)) {
        stop_waiting(store, claim.id);
        link_interpretation(store, claim.id, saved->id);
        record(recorder, claim, *saved);
        return Route::settled;
    }
    if (!is_models) {
        stop_waiting(store, claim.id);
        return Route::rules;
    }
    if (is_waiting(store, claim.id)) {
        return Route::settled;
    }
    return has_model() || config_.facts == FactsBackend::model ? Route::model : Route::rules;
}

void Interpreter::queue(Store& store, std::vector<DueClaim> claims, bool is_urgent) const {
    sort_by_time(claims);
    std::int64_t priority = std::numeric_limits<std::int64_t>::max();
    for (auto next = claims.begin(); next != claims.end();) {
        priority = std::min(priority - 1, is_urgent ? Time::now().unix_ms : -time_of(*next));
        std::vector<OccurrenceId> batch;
        for (std::size_t bytes = 0; next != claims.end() && bytes < config_.claims.request_characters;
             ++next) {
            batch.push_back(next->id);
            bytes += next->claim.text.size();
        }
        add_waiting_claims(store, batch, priority);
    }
}

}  // namespace recount
