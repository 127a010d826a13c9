#include "base/stop.hpp"
#include "pipeline/embed.hpp"
#include "pipeline/facts.hpp"
#include "pipeline/metadata.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/skills.hpp"
#include "store/outage.hpp"
#include "store/reservations.hpp"

namespace recount {
namespace {

/// After a round that left work undone, such as with no network.
constexpr std::int64_t stuck_pause_ms = 30'000;
constexpr std::int64_t outage_pause_ms = 200;

/// Whether anything is pending that was not when the round ended.
bool has_more(Store& store, const Config& config, Stage through, const Summary& round) {
    return (through >= Stage::embed && pending_embeddings(store, config) != round.unembedded) ||
           pending_fields(store, config) != round.unfilled ||
           (through >= Stage::claims && pending_extractions(store) != round.unextracted) ||
           (through >= Stage::facts && pending_facts(store) != round.unread_claims) ||
           (through >= Stage::skills && pending_skills(store) != round.unscored);
}

}  // namespace

void Pipeline::follow_while_connected(Stage through, const SummaryObserver& report) {
    Store store(config_.store, Store::Mode::create);
    const std::function<void()> wait_for_change = store.watch();
    while (!stop_requested()) {
        const JobId newest = last_job(store);
        const Summary summary = work(through);
        report(summary);
        const std::int64_t end_ms = Time::now().unix_ms + stuck_pause_ms;
        for (bool is_due = false; !is_due;) {
            wait_for_change();
            is_due = stop_requested() || Time::now().unix_ms >= end_ms || has_jobs_after(store, newest) ||
                     has_more(store, config_, through, summary) || free_abandoned_jobs(store) ||
                     free_abandoned_parts(store);
        }
    }
}

void Pipeline::follow(Stage through, const SummaryObserver& report) {
    while (!stop_requested()) {
        const Result<void> ended = attempt([&] { follow_while_connected(through, report); });
        if (!ended && is_outage(ended.error())) {
            report({.notes = {ended.error().problem + " It is tried again."}});
            pause_unless_stopped(outage_pause_ms);
        } else {
            require(ended);
        }
    }
}

}  // namespace recount
