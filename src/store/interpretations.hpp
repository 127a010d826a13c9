#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"
#include "store/ledger.hpp"

namespace recount {

// What a model makes of claims on their way to facts, and the claims that wait for it. All that write run in
// the caller's transaction.

using InterpretationId = Id<struct InterpretationTag>;

struct SavedInterpretation {
    InterpretationId id;
    Digest input;
    std::string basis;
    int steps = 0;
    std::string result;
};

/// Whether a model has read, or is to read, any claim of this store.
[[nodiscard]] bool has_interpretations(Store& store);
/// With an empty basis, the furthest of any.
[[nodiscard]] std::optional<SavedInterpretation> find_interpretation(Store& store, const Digest& input,
                                                                     std::string_view basis);
[[nodiscard]] std::optional<SavedInterpretation> interpretation_of(Store& store, OccurrenceId occurrence);
/// Where another worker got as far first, theirs stands. Returns the one that does.
SavedInterpretation save_interpretation(Store& store, const SavedInterpretation& saved,
                                        std::span<const OccurrenceId> lenders);
void link_interpretation(Store& store, OccurrenceId occurrence, InterpretationId interpretation);
/// Makes the document's claims due, for the back end and the model that are set now.
void unlink_interpretations(Store& store, DocumentId document);

[[nodiscard]] Queue facts_queue();
void add_waiting_claims(Store& store, std::span<const OccurrenceId> claims, std::int64_t priority);
[[nodiscard]] bool is_waiting(Store& store, OccurrenceId occurrence);
/// False if it was not waiting.
bool stop_waiting(Store& store, OccurrenceId occurrence);
void make_claim_due(Store& store, OccurrenceId occurrence);
/// Removes the jobs that no current claim waits for.
void remove_idle_fact_jobs(Store& store);

// These count only claims that are current.
[[nodiscard]] std::vector<OccurrenceId> waiting_claims(Store& store, JobId job);
[[nodiscard]] std::int64_t count_waiting_claims(Store& store);
[[nodiscard]] std::int64_t count_waiting_bytes(Store& store);

}  // namespace recount
