#pragma once

#include <string_view>

#include "inference/providers.hpp"
#include "inference/wordpiece.hpp"

namespace recount {

/// How much of a text the embedder of the provider `local` reads. Its model must be here. Throws a Failure.
class EmbedderWindow {
public:
    explicit EmbedderWindow(const EmbeddingSettings& settings)
        : model_(find_local_model(settings, Download::never, {})),
          tokenizer_(model_.tokenizer),
          prefix_(settings.passage_prefix) {}

    [[nodiscard]] std::size_t tokens() const { return model_.window; }
    [[nodiscard]] bool holds(std::string_view text) const {
        return tokenizer_.encode(prefix_ + std::string(text), tokens() + 1).size() <= tokens();
    }

private:
    ModelFolder model_;
    WordPiece tokenizer_;
    std::string prefix_;
};

}  // namespace recount
