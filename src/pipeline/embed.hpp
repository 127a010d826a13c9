#pragma once

#include <limits>
#include <memory>

#include "pipeline/config.hpp"
#include "pipeline/progress.hpp"
#include "pipeline/summary.hpp"
#include "store/corpus.hpp"

namespace recount {

/// Gives a vector to every chunk of the corpus that lacks one, one job on each core at a time. What cannot be
/// done now waits in the ledger, and `summary` says why. `embedder` is opened if it is null, and may be kept
/// for the next call. No further job is begun once `enough` vectors are made.
void embed_pending(Store& store, Corpus corpus, const Config& config, std::shared_ptr<Embedder>& embedder,
                   Progress& progress, Summary& summary,
                   std::int64_t enough = std::numeric_limits<std::int64_t>::max());

/// How many chunks lack a vector of the embedder that was last used; 0 with the provider `none`.
[[nodiscard]] std::int64_t pending_embeddings(Store& store, const Config& config,
                                              Corpus corpus = Corpus::passages);

/// Why chunks wait that have no job yet; empty if the stage only has not run.
[[nodiscard]] std::string embedding_obstacle(Store& store);

}  // namespace recount
