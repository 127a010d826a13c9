#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/corpus.hpp"
#include "store/ledger.hpp"

namespace recount {

// Ingest writes no job for a chunk: one past the generation's watermark needs a vector. Jobs are made when
// the stage starts, for leases and failures to be recorded on.

[[nodiscard]] Queue embedding_queue(GenerationId generation);

/// The generation that was last worked on.
[[nodiscard]] GenerationId active_generation(Store& store, Corpus corpus = Corpus::passages);

/// Makes jobs of all chunks that have none, newest documents first.
void plan_embedding(Store& store, GenerationId generation, Corpus corpus = Corpus::passages);

/// The same for those that were planned, but have neither a vector nor a job. In the caller's transaction.
void plan_lost_vectors(Store& store, GenerationId generation, Corpus corpus);

/// Chunks that need a vector and have no job yet. Without a generation, that is all that can have one.
[[nodiscard]] std::int64_t count_unplanned(Store& store, GenerationId generation,
                                           Corpus corpus = Corpus::passages);
/// Those, and the ones in jobs.
[[nodiscard]] std::int64_t count_unembedded(Store& store, GenerationId generation,
                                            Corpus corpus = Corpus::passages);

/// Once this generation is whole, the vectors and jobs of others have no use.
void drop_other_generations(Store& store, GenerationId generation);

/// Takes the chunks that are gone out of their jobs. It runs in the caller's transaction.
void thin_embedding_jobs(Store& store);

struct EmbeddingInput {
    std::vector<ChunkId> chunks;
    std::vector<std::string> texts;  ///< Each with its context header.
};

/// Without the chunks that have gone since the job was made.
[[nodiscard]] EmbeddingInput load_embedding_input(Store& store, const Job& job);

}  // namespace recount
