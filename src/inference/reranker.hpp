#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inference/onnx_encoder.hpp"

namespace recount {

/// A cross-encoder: it reads a query and a text together. Usable from several threads. Throws a Failure.
class Reranker {
public:
    /// `model` is a folder or a name on the hub, which is downloaded if it is not here.
    Reranker(const std::string& model, std::size_t threads);

    /// For each text, the log of the odds that it answers the query.
    [[nodiscard]] std::vector<float> logits(std::string_view query, std::span<const std::string> texts) const;

private:
    ModelFolder model_;
    WordPiece tokenizer_;
    OnnxEncoder encoder_;
    std::size_t threads_;
};

}  // namespace recount
