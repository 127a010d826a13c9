#include "api/chat_settings.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "base/text.hpp"
#include "inference/http.hpp"

namespace recount {
namespace {

Backend backend_of(const Settings& settings) {
    Backend backend{.base_url = std::string(trim(settings.text("backend.base_url"))),
                    .model = std::string(trim(settings.text("backend.model"))),
                    .api_key_env = settings.text("backend.api_key_env"),
                    .structured_output_mode = settings.text("backend.structured_output_mode"),
                    .reasoning_effort = settings.text("backend.reasoning_effort"),
                    .parallel_extractions = settings.number("ingest.parallel_extractions"),
                    .timeout_seconds = static_cast<int>(settings.number("backend.timeout_seconds")),
                    .max_retries = static_cast<int>(settings.number("backend.max_retries")),
                    .reasoning_tokens = static_cast<int>(settings.number("backend.reasoning_tokens")),
                    .supports_vision = settings.text("backend.supports_vision") == "true"};
    backend.base_url.erase(backend.base_url.find_last_not_of('/') + 1);
    if (!backend.base_url.empty() && url_origin(backend.base_url).empty()) {
        fail(ErrorCode::usage, "A back end's base_url must start with http:// or https://.",
             "For Ollama it is http://localhost:11434/v1.");
    }
    return backend;
}

/// What a lane does not say is as under `backend`, but a key is never lent to another address, nor
/// vision to another model.
Backend lane_of(const YAML::Node& entry, Settings settings) {
    const std::string origin = fmt::format("an entry of {}", lanes_key);
    if (!entry.IsMap()) {
        fail(ErrorCode::usage, fmt::format("Each entry of {} is a map, with at least a model.", lanes_key));
    }
    if (entry["base_url"] &&
        url_origin(entry["base_url"].Scalar()) != url_origin(settings.text("backend.base_url"))) {
        settings.set("backend.api_key_env", "", origin);
    }
    if (entry["model"] && entry["model"].Scalar() != settings.text("backend.model") &&
        !settings.text("backend.model").empty()) {
        settings.set("backend.supports_vision", "false", origin);
    }
    for (const auto& member : entry) {
        const std::string& key = member.first.Scalar();
        if (key != "name") {
            settings.set((key == "parallel_extractions" ? "ingest." : "backend.") + key,
                         member.second.Scalar(), origin);
        }
    }
    Backend lane = backend_of(settings);
    lane.name = entry["name"] ? entry["name"].Scalar() : "";
    if (lane.model.empty()) {
        fail(ErrorCode::usage, fmt::format("There is no model in {}.", origin));
    }
    return lane;
}

}  // namespace

ChatSettings chat_settings_of(const Settings& settings) {
    ChatSettings chat{.primary = backend_of(settings)};
    const std::string& listed = settings.text(lanes_key);
    const Result<YAML::Node> lanes = attempt([&] { return YAML::Load(listed); });
    if (!lanes || (!lanes->IsNull() && !lanes->IsSequence())) {
        fail(ErrorCode::usage,
             fmt::format("{} must be a list, as in [{{model: a}}, {{model: b}}].", lanes_key));
    }
    for (const YAML::Node& entry : *lanes) {
        chat.extraction_backends.push_back(lane_of(entry, settings));
    }
    if (!chat.primary.base_url.empty() && chat.pool().empty()) {
        fail(ErrorCode::usage, "backend.base_url is set, but no model.",
             "Set backend.model to the server's name for it.");
    }
    return chat;
}

ClaimsSettings claims_settings_of(const Settings& settings) {
    ClaimsSettings claims{.uses_model = settings.text("claims.backend") != "rules",
                          .request_characters = settings.number("claims.request_characters"),
                          .has_summaries = settings.text("claims.section_summaries") == "true"};
    for (const std::string_view name : split(settings.text("claims.roles"), ',')) {
        if (const auto role = from_name<Role>(name)) {
            claims.roles.push_back(*role);
        }
    }
    return claims;
}

}  // namespace recount
