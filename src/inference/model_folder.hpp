#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "inference/embedder.hpp"

namespace recount {

/// How the vectors of a text's tokens become one.
enum class Pooling : std::uint8_t { mean, first_token };

/// What a model's folder holds, and what its config files say.
struct ModelFolder {
    std::filesystem::path graph;
    std::filesystem::path tokenizer;
    Pooling pooling = Pooling::mean;
    std::size_t window = 0;  ///< The most tokens that the model reads of one text.
};

/// `model` is a folder or, where no such folder exists, a name on the hub. Throws a Failure.
[[nodiscard]] ModelFolder find_model(const std::string& model, Download download,
                                     const DownloadProgress& progress);

}  // namespace recount
