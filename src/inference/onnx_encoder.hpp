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
    explicit OnnxEncoder(const std::filesystem::path& graph);
    ~OnnxEncoder();

    /// One text a run: an int8 network scales by the range of all its input, so a batch would change each
    /// text's vector.
    [[nodiscard]] Vector encode(const Tokens& tokens, Pooling pooling) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace recount
