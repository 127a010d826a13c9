#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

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

/// What a model is wanted for, in the words of its errors.
struct ModelUse {
    std::string_view noun;
    std::string_view setting;
    std::string_view command;       ///< That downloads it.
    std::string_view without_onnx;  ///< The next step where the hub has no ONNX file of it.
    std::int64_t usual_window = 0;  ///< For a model that states none.
};

/// The window is the default model's, and holds a chunk with its header.
constexpr ModelUse for_embedding = {"embedding model", "embedding.model", "recount work",
                                    "Set embedding.model to one that has, such as Xenova/all-MiniLM-L6-v2.",
                                    256};

/// `model` is a folder or, where no such folder exists, a name on the hub. Throws a Failure.
[[nodiscard]] ModelFolder find_model(const std::string& model, const ModelUse& use, Download download,
                                     const DownloadProgress& progress);

}  // namespace recount
