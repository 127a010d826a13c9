#include <utility>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/stop.hpp"
#include "inference/hub.hpp"
#include "inference/model_folder.hpp"
#include "inference/onnx_encoder.hpp"
#include "inference/providers.hpp"
#include "inference/wordpiece.hpp"

namespace recount {
namespace {

constexpr std::string_view default_model = "Xenova/all-MiniLM-L6-v2";

/// A model is known by its bytes, so that moving its folder costs nothing and replacing a file is noticed.
std::string generation_of(const ModelFolder& model, const EmbeddingSettings& settings) {
    const Digest digest =
        hash_fields({file_checksum(model.graph), file_checksum(model.tokenizer),
                     model.pooling == Pooling::mean ? "mean" : "first_token", fmt::to_string(model.window),
                     settings.query_prefix, settings.passage_prefix});
    return "local:" + digest.abbreviated(12);
}

class LocalEmbedder final : public Embedder {
public:
    LocalEmbedder(ModelFolder model, EmbeddingSettings settings)
        : model_(std::move(model)),
          settings_(std::move(settings)),
          generation_(generation_of(model_, settings_)),
          tokenizer_(model_.tokenizer),
          encoder_(model_.graph, OnnxEncoder::Output::vectors) {}

    [[nodiscard]] std::string generation() const override { return generation_; }

    [[nodiscard]] Result<std::vector<Vector>> embed_passages(
        std::span<const std::string> texts) const override {
        return attempt([&] {
            std::vector<Vector> vectors;
            for (const std::string& text : texts) {
                throw_if_stopped();
                vectors.push_back(embed(settings_.passage_prefix + text));
            }
            return vectors;
        });
    }

    [[nodiscard]] Result<Vector> embed_query(std::string_view query) const override {
        return attempt([&] { return embed(settings_.query_prefix + std::string(query)); });
    }

private:
    [[nodiscard]] Vector embed(std::string_view text) const {
        return encoder_.encode(tokenizer_.encode(text, model_.window), model_.pooling);
    }

    ModelFolder model_;
    EmbeddingSettings settings_;
    std::string generation_;
    WordPiece tokenizer_;
    OnnxEncoder encoder_;
};

}  // namespace

ModelFolder find_local_model(const EmbeddingSettings& settings, Download download,
                             const DownloadProgress& progress) {
    return find_model(settings.model.empty() ? std::string(default_model) : settings.model, for_embedding,
                      download, progress);
}

std::unique_ptr<Embedder> open_local_embedder(const EmbeddingSettings& settings, Download download,
                                              const DownloadProgress& progress) {
    return std::make_unique<LocalEmbedder>(find_local_model(settings, download, progress), settings);
}

}  // namespace recount
