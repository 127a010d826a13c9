#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/time.hpp"
#include "inference/chat/protocol.hpp"
#include "inference/chat/schema.hpp"
#include "inference/secrets.hpp"

namespace recount {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.contains(word); });
}

std::optional<std::int64_t> retry_after_of(const HttpResponse& response) {
    static constexpr double a_year_ms = 3.2e10;
    const std::string_view header = response.header("retry-after");
    std::optional<double> wait_ms = parse_number(response.header("retry-after-ms"));
    wait_ms =
        wait_ms ? wait_ms : parse_number(header).transform([](double seconds) { return seconds * 1000; });
    wait_ms = wait_ms ? wait_ms : parse_time(header).transform([](Time until) {
        return static_cast<double>(until.unix_ms - Time::now().unix_ms);
    });
    return wait_ms.transform(
        [](double ms) { return static_cast<std::int64_t>(ms > 0 ? std::min(ms, a_year_ms) : 0); });
}

std::optional<Dialect> dialect_wanted(std::string_view complaint, Dialect dialect) {
    if (!dialect.has_new_token_limit && mentions(complaint, {"max_completion_tokens", "\"max_tokens\""})) {
        dialect.has_new_token_limit = true;
    } else if (dialect.has_temperature && complaint.contains("temperature")) {
        dialect.has_temperature = false;
    } else if (!dialect.has_switched_format &&
               mentions(complaint, {"response_format", "json_schema", "json_object", "structured output"})) {
        dialect.has_schema = !dialect.has_schema;
        dialect.has_switched_format = true;
    } else {
        return std::nullopt;
    }
    return dialect;
}

std::string speaker_of(const Backend& backend) {
    return backend.base_url.empty()
               ? "The model " + backend.model
               : fmt::format("The model {} at {}", backend.model, url_origin(backend.base_url));
}

/// `complaint` is the error's whole body, in lower case.
void judge_refusal(Completion& completion, int status, std::string_view complaint, const Dialect& dialect) {
    Error& error = completion.reply.error();
    const bool is_request = status == 400 || status == 413 || status == 422;
    error.code = ErrorCode::unavailable;
    if (complaint.contains("insufficient_quota") || (status == 402 && !completion.retry_after_ms) ||
        (is_request && complaint.contains("credit balance"))) {
        error.next_step = "Add credit to the account, then run `recount work`.";
    } else if (status == 413 ||
               mentions(complaint, {"context_length", "context length", "context size", "context_size",
                                    "context window", "prompt is too long"})) {
        error.code = ErrorCode::limit;
        error.next_step = "Give the model a larger context, or lower claims.request_characters.";
    } else if ((is_request || status == 403) &&
               mentions(complaint, {"content_filter", "content_policy", "moderation", "flagged"})) {
        error.code = ErrorCode::bad_input;
    } else if (status == 401 || status == 403 ||
               (is_request && mentions(complaint, {"api key", "api_key"}))) {
        error.next_step = "Check the key in the variable that api_key_env names, then run `recount work`.";
    } else if (status == 402 || status == 408 || status == 409 || status == 429 ||
               (status >= 500 && status != 501)) {
        error.code = ErrorCode::temporary;
    } else {
        completion.wanted = is_request ? dialect_wanted(complaint, dialect) : std::nullopt;
        completion.is_unexplained = is_request;
        error.next_step =
            "Check the model's name and base_url, which usually ends in /v1. `recount doctor` tries them.";
    }
}

/// Without a model's thinking before it, or a code fence around it.
std::string_view json_in(std::string_view content) {
    constexpr std::string_view end_of_thought = "</think>";
    content = trim(content);
    if (const std::size_t end = content.find(end_of_thought);
        end != std::string_view::npos && !content.starts_with('{')) {
        content.remove_prefix(end + end_of_thought.size());
    }
    const std::size_t start = content.find('{');
    const std::size_t end = content.rfind('}');
    return start < end && end != std::string_view::npos ? content.substr(start, end + 1 - start) : content;
}

std::string content_of(JsonValue message) {
    std::string content(message["content"].text());
    for (const JsonValue part : message["content"].items()) {
        content += part["text"].text();
    }
    // LM Studio puts some thinking models' whole answer there.
    return trim(content).empty() && trim(message["reasoning_content"].text()).starts_with('{')
               ? message["reasoning_content"].scalar()
               : content;
}

Result<ChatReply> read_choice(JsonValue body, const Backend& backend, const ChatRequest& request,
                              Usage usage) {
    const auto faulty = [&](ErrorCode code, std::string_view what, std::string next_step = {}) {
        return std::unexpected(Error{.code = code,
                                     .problem = fmt::format("{} {}.", speaker_of(backend), what),
                                     .next_step = std::move(next_step)});
    };
    const JsonValue choice = body["choices"].first();
    const std::string_view ending = choice["finish_reason"].text();
    // Ollama cuts a prompt that is too long, and only its count of tokens shows that.
    constexpr std::int64_t smallest_cut_prompt = 1000;
    if (!choice || ending == "error") {
        return faulty(ErrorCode::temporary, "answered with no completion");
    }
    if (usage.prompt_tokens >= smallest_cut_prompt &&
        usage.prompt_tokens * 3 < prompt_tokens_at_most(request)) {
        return faulty(ErrorCode::limit, "read only some of the request",
                      "Give it a larger context, or lower claims.request_characters.");
    }
    if (ending == "length") {
        return faulty(ErrorCode::limit, "was cut off",
                      "If it thinks before it answers, raise backend.reasoning_tokens.");
    }
    if (ending == "content_filter" || !choice["message"]["refusal"].text().empty()) {
        return faulty(ErrorCode::bad_input, "declined to answer");
    }
    const std::string content = content_of(choice["message"]);
    JsonParser reply_parser;
    JsonParser schema_parser;
    const Result<JsonValue> reply = reply_parser.parse(json_in(content));
    if (!reply) {
        return faulty(ErrorCode::bad_input,
                      trim(content).empty() ? "gave a blank reply" : "gave a reply that is not JSON");
    }
    if (const std::string breach = breach_of(require(schema_parser.parse(request.schema)), *reply);
        !breach.empty()) {
        return faulty(ErrorCode::bad_input, "gave a reply in which " + breach);
    }
    return ChatReply{.json = std::string(json_in(content)), .model = backend.model};
}

}  // namespace

Completion read_completion(const HttpResponse& response, const Backend& backend, const Dialect& dialect,
                           const ChatRequest& request, const std::string& key) {
    JsonParser parser;
    const JsonValue body = parser.parse(response.body).value_or(JsonValue());
    const auto count = [&](std::string_view name) {
        return std::clamp<std::int64_t>(body["usage"][name].integer().value_or(0), 0, 1'000'000'000);
    };
    Completion completion{
        .usage = {.prompt_tokens = count("prompt_tokens"), .completion_tokens = count("completion_tokens")},
        .retry_after_ms = retry_after_of(response)};
    // OpenRouter keeps the status 200 for a failure that comes after it has begun.
    const JsonValue late = body["error"] ? body["error"] : body["choices"].first()["error"];
    if (response.ok() && !late) {
        completion.reply = read_choice(body, backend, request, completion.usage);
        return completion;
    }
    const int status =
        response.ok()
            ? static_cast<int>(std::clamp<std::int64_t>(late["code"].integer().value_or(502), 0, 999))
            : response.status;
    const std::string complaint =
        response.ok() ? fmt::format("{{\"error\":{}}}", late.dump()) : response.body;
    const std::string words = complaint_in(complaint, key);
    completion.reply =
        std::unexpected(Error{.problem = fmt::format("{} answered HTTP {}{}.", speaker_of(backend), status,
                                                     words.empty() ? "" : " (" + words + ")")});
    judge_refusal(completion, status, ascii_lower(complaint), dialect);
    return completion;
}

}  // namespace recount
