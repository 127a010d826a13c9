#pragma once

#include <filesystem>
#include <memory>

#include "inference/model_folder.hpp"
#include "inference/wordpiece.hpp"

namespace recount {

/// A BERT-like network in ONNX Runtime. Usable from several threads, which share its weights; each run stays
/// on its caller's core. Throws a Failure.
class OnnxEncoder {
public:
    enum class Output : std::uint8_t { vectors, score };

    OnnxEncoder(const std::filesystem::path& graph, Output output);
    ~OnnxEncoder();

    /// One text a run: an int8 network scales by the range of all its input, so a batch would change each
    /// text's vector.
    [[nodiscard]] Vector encode(const Tokens& tokens, Pooling pooling) const;
    /// A cross-encoder's logit.
    [[nodiscard]] float score(const TokenPair& pair) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace recount
