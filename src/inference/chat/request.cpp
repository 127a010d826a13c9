#include <fmt/format.h>
#include <openssl/evp.h>

#include "base/json_output.hpp"
#include "inference/chat/protocol.hpp"
#include "inference/secrets.hpp"

namespace recount {
namespace {

/// Each string is masked by itself, so the input stays the JSON that it was.
Json masked(JsonValue value) {
    if (value.kind() == JsonValue::Kind::string) {
        return mask_secrets(value.scalar());
    }
    if (value.kind() == JsonValue::Kind::array) {
        return Json::array_of(value.items(), masked);
    }
    if (value.kind() != JsonValue::Kind::object) {
        return Json::raw(value.dump());
    }
    Json object = Json::object();
    for (const auto& [key, member] : value.members()) {
        object.set(key, masked(member));
    }
    return object;
}

Json format_of(const Dialect& dialect, const ChatRequest& request) {
    if (!dialect.has_schema) {
        return Json::object({{"type", "json_object"}});
    }
    const Json schema =
        Json::object({{"name", request.stage}, {"strict", true}, {"schema", Json::raw(request.schema)}});
    return Json::object({{"type", "json_schema"}, {"json_schema", schema}});
}

std::string base64(std::string_view bytes) {
    std::string text(((bytes.size() + 2) / 3 * 4) + 1, '\0');
    text.resize(static_cast<std::size_t>(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                                                         reinterpret_cast<const unsigned char*>(bytes.data()),
                                                         static_cast<int>(bytes.size()))));
    return text;
}

Json request_content(const ChatRequest& request) {
    JsonParser parser;
    Json text = masked(require(parser.parse(request.input))).text();
    if (request.picture.empty()) {
        return text;
    }
    const Json image = Json::object({{"url", "data:image/jpeg;base64," + base64(request.picture)}});
    return Json::array({Json::object({{"type", "image_url"}, {"image_url", image}}),
                        Json::object({{"type", "text"}, {"text", text}})});
}

}  // namespace

Dialect Dialect::of(const Backend& backend) {
    // A batch cannot learn from a refusal, and OpenAI's newer models take neither the old limit nor a
    // temperature.
    const bool is_openai =
        backend.base_url.empty() || url_origin(backend.base_url).contains("://api.openai.com");
    return {.has_schema = backend.structured_output_mode == "json_schema",
            .has_new_token_limit = is_openai,
            .has_temperature = !backend.base_url.empty()};
}

std::string request_body(const Backend& backend, const Dialect& dialect, const ChatRequest& request) {
    // Several servers enforce the schema without showing it to the model, and some do neither.
    const std::string instructions =
        fmt::format("{}\nThe reply is JSON with this schema:\n{}", request.instructions, request.schema);
    const Json messages =
        Json::array({Json::object({{"role", "system"}, {"content", instructions}}),
                     Json::object({{"role", "user"}, {"content", request_content(request)}})});
    Json body = Json::object(
        {{"model", backend.model}, {"messages", messages}, {"response_format", format_of(dialect, request)}});
    body.set(dialect.has_new_token_limit ? "max_completion_tokens" : "max_tokens",
             request.max_reply_tokens + backend.reasoning_tokens);
    if (dialect.has_temperature) {
        body.set("temperature", 0);
    }
    if (!backend.reasoning_effort.empty()) {
        body.set("reasoning_effort", backend.reasoning_effort);
    }
    return body.text();
}

std::int64_t prompt_tokens_at_most(const ChatRequest& request) {
    // Providers count a picture by its pixels, each in their own way.
    const std::size_t picture_tokens = request.picture.empty() ? 0 : 3000;
    // English has some four bytes a token, and few scripts have under two.
    return static_cast<std::int64_t>(((request.instructions.size() + (2 * request.schema.size())) / 3) +
                                     (request.input.size() / 2) + picture_tokens);
}

}  // namespace recount
