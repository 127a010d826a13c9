#pragma once

#include <memory>

#include "inference/embedder.hpp"

namespace recount {

// One for each value of `embedding.provider`. They throw a Failure.

[[nodiscard]] std::unique_ptr<Embedder> open_local_embedder(const EmbeddingSettings& settings,
                                                            Download download,
                                                            const DownloadProgress& progress);
[[nodiscard]] std::unique_ptr<Embedder> open_remote_embedder(const EmbeddingSettings& settings);

/// Scales to unit length. False where the vector has no direction: it is empty, zero or not finite.
[[nodiscard]] bool normalize(Vector& vector);

}  // namespace recount
