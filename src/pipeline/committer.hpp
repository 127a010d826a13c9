#pragma once

#include <memory>

#include "pipeline/manifest.hpp"
#include "pipeline/outcome.hpp"
#include "pipeline/progress.hpp"
#include "pipeline/summary.hpp"

namespace recount {

/// Writes one, in the caller's transaction, and counts its documents and chunks.
void apply_outcome(Store& store, const Outcome& outcome, Summary& summary);

/// Writes outcomes to the store from a thread of its own, many to a commit, and accounts for them once they
/// are safe. It gathers before it begins, so no transaction is open while a conversion is waited for.
class Committer final : public OutcomeSink {
public:
    /// Until `finish`, nothing else may touch `summary` or `manifest`, which may be null.
    Committer(const Config& config, Summary& summary, Manifest* manifest, Progress& progress);
    /// Commits what it was given, so that a run that is stopped keeps its work.
    ~Committer() override;

    /// Waits while too much is queued. Throws what stopped the writing, if anything did.
    void put(Outcome outcome) override;
    /// Returns when all is committed.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace recount
