#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "inference/http.hpp"
#include "inference/providers.hpp"
#include "inference/secrets.hpp"

namespace recount {
namespace {

/// The default limit of Text Embeddings Inference, the lowest among common servers.
constexpr std::size_t max_batch = 32;
/// A local server may have to load its model first, and then work through a batch on a CPU.
constexpr int passage_seconds = 300;
constexpr int query_seconds = 30;

class RemoteEmbedder final : public Embedder {
public:
    RemoteEmbedder(EmbeddingSettings settings, std::string key)
        : settings_(std::move(settings)), key_(std::move(key)), origin_(url_origin(settings_.base_url)) {
        settings_.base_url.erase(settings_.base_url.find_last_not_of('/') + 1);
    }

    /// The address counts, because many servers answer to any model's name with the one that they loaded.
    [[nodiscard]] std::string generation() const override {
        const Digest digest =
            hash_fields({settings_.base_url, settings_.query_prefix, settings_.passage_prefix});
        return fmt::format("openai_compatible:{}:{}", settings_.model, digest.abbreviated(12));
    }

    [[nodiscard]] Result<std::vector<Vector>> embed_passages(
        std::span<const std::string> texts) const override {
        return attempt([&] {
            std::vector<Vector> vectors;
            while (vectors.size() < texts.size()) {
                const auto batch =
                    texts.subspan(vectors.size(), std::min(max_batch, texts.size() - vectors.size()));
                vectors.append_range(embed(batch, settings_.passage_prefix, passage_seconds));
            }
            if (std::ranges::any_of(vectors,
                                    [&](const Vector& v) { return v.size() != vectors[0].size(); })) {
                malformed("vectors of different lengths");
            }
            return vectors;
        });
    }

    [[nodiscard]] Result<Vector> embed_query(std::string_view query) const override {
        const std::string text(query);
        return attempt([&] { return embed({&text, 1}, settings_.query_prefix, query_seconds).at(0); });
    }

private:
    [[nodiscard]] std::vector<Vector> embed(std::span<const std::string> texts, const std::string& prefix,
                                            int seconds) const {
        std::vector<std::string> inputs;
        for (const std::string& text : texts) {
            inputs.push_back(
                json_string(prefix.empty() && text.empty() ? " " : prefix + text));  // "" is refused.
        }
        Result<HttpResponse> response = send({
            .url = settings_.base_url + "/embeddings",
            .bearer_token = key_,
            .json = fmt::format(R"({{"model":{},"input":[{}]}})", json_string(settings_.model),
                                join(inputs, ",")),
            .silence_seconds = seconds,
            .total_seconds = seconds,
        });
        if (!response && response.error().code == ErrorCode::unavailable) {
            response.error().next_step = "Start the server or correct its settings, then run `recount work`.";
        }
        const HttpResponse answer = require(std::move(response));
        if (!answer.ok()) {
            throw Failure(refusal(answer));
        }
        return read_vectors(answer.body, texts.size());
    }

    [[nodiscard]] Error refusal(const HttpResponse& answer) const {
        const int status = answer.status;
        const std::string words = complaint_in(answer.body, key_);
        Error error{.code = ErrorCode::unavailable,
                    .problem = fmt::format("The embedding server {} answered HTTP {}{}.", origin_, status,
                                           words.empty() ? "" : " (" + words + ")")};
        if (status == 401 || status == 403) {
            error.next_step = fmt::format(
                "Check the key in {}, then run `recount work`.",
                key_.empty() ? "the variable that embedding.api_key_env names" : settings_.api_key_env);
        } else if (status == 402 || answer.body.contains("insufficient_quota")) {
            error.next_step = "Add credit to the account, then run `recount work`.";
        } else if (status == 408 || status == 409 || status == 429 || (status >= 500 && status != 501)) {
            error.code = ErrorCode::temporary;
        } else if (status == 400 || status == 413 || status == 422) {
            error.code = ErrorCode::bad_input;
            error.next_step = "Check embedding.model and the server's limits, then run `recount retry`.";
        } else {
            error.next_step = "Check embedding.model and embedding.base_url, which usually ends in /v1.";
        }
        return error;
    }

    [[noreturn]] void malformed(std::string_view what) const {
        fail(ErrorCode::temporary, fmt::format("The embedding server {} answered with {}.", origin_, what));
    }

    [[nodiscard]] std::vector<Vector> read_vectors(const std::string& body, std::size_t count) const {
        JsonParser parser;
        const std::vector<JsonValue> items = parser.parse(body).value_or(JsonValue())["data"].items();
        if (items.size() != count) {
            malformed(fmt::format("{} vectors for {} texts", items.size(), count));
        }
        const bool indexed =
            std::ranges::any_of(items, [](const JsonValue& item) { return bool(item["index"]); });
        std::vector<Vector> vectors(count);
        for (std::size_t position = 0; position < count; ++position) {
            // Gemini leaves out an index of 0.
            const std::size_t index =
                indexed ? static_cast<std::size_t>(items[position]["index"].integer().value_or(0)) : position;
            if (index >= count || !vectors[index].empty()) {
                malformed("a wrong or repeated index");
            }
            for (const JsonValue& value : items[position]["embedding"].items()) {
                vectors[index].push_back(static_cast<float>(value.number().value_or(NAN)));
            }
            if (!normalize(vectors[index])) {
                malformed("a vector that is empty, zero or not numbers");
            }
        }
        return vectors;
    }

    EmbeddingSettings settings_;
    std::string key_;
    std::string origin_;
};

}  // namespace

std::unique_ptr<Embedder> open_remote_embedder(const EmbeddingSettings& settings) {
    if (url_origin(settings.base_url).empty()) {
        fail(ErrorCode::usage, "The provider openai_compatible needs an http:// or https:// address.",
             "Set embedding.base_url, for example to http://localhost:11434/v1.");
    }
    if (settings.model.empty()) {
        fail(ErrorCode::usage, "The provider openai_compatible needs a model.",
             "Set embedding.model to the server's name for it.");
    }
    std::string key(trim(environment(settings.api_key_env)));
    if (key.empty() && !settings.api_key_env.empty()) {
        // The setting is not repeated, since people put the key itself there by mistake.
        fail(ErrorCode::unavailable, "The environment variable that embedding.api_key_env names is not set.",
             "Put the key in that variable, then run `recount work`.");
    }
    return std::make_unique<RemoteEmbedder>(settings, std::move(key));
}

}  // namespace recount
