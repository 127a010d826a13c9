#pragma once

#include <memory>

#include "inference/embedder.hpp"
#include "inference/model_folder.hpp"

namespace recount {

// One for each value of `embedding.provider`. They throw a Failure.

[[nodiscard]] std::unique_ptr<Embedder> open_local_embedder(const EmbeddingSettings& settings,
                                                            Download download,
                                                            const DownloadProgress& progress);
[[nodiscard]] std::unique_ptr<Embedder> open_remote_embedder(const EmbeddingSettings& settings);

/// The files of the provider `local`.
[[nodiscard]] ModelFolder find_local_model(const EmbeddingSettings& settings, Download download,
                                           const DownloadProgress& progress);

/// Scales to unit length. False where the vector has no direction: it is empty, zero or not finite.
[[nodiscard]] bool normalize(Vector& vector);

}  // namespace recount
