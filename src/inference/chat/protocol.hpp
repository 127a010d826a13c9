#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "inference/chat.hpp"
#include "inference/chat/backend.hpp"
#include "inference/http.hpp"

namespace recount {

/// Which of the protocol's variants a server takes. It is learnt from the server's refusals.
struct Dialect {
    bool has_schema = true;
    bool has_new_token_limit = false;  ///< `max_completion_tokens`, which Ollama would ignore.
    bool has_temperature = true;
    bool has_switched_format = false;

    [[nodiscard]] static Dialect of(const Backend& backend);
    bool operator==(const Dialect&) const = default;
};

struct Usage {
    std::int64_t prompt_tokens = 0;
    std::int64_t completion_tokens = 0;
};

/// What came of one HTTP exchange.
struct Completion {
    Result<ChatReply> reply;
    Usage usage;
    std::optional<std::int64_t> retry_after_ms;
    std::optional<Dialect> wanted;  ///< The request should be sent again in this.
    bool is_unexplained = false;    ///< A refusal that may be of this request, or of all.
};

/// The JSON of a request to /chat/completions, with the secrets in its input masked.
[[nodiscard]] std::string request_body(const Backend& backend, const Dialect& dialect,
                                       const ChatRequest& request);
/// More than the request is likely to count, for budgets.
[[nodiscard]] std::int64_t prompt_tokens_at_most(const ChatRequest& request);

/// `key` is kept out of the error.
[[nodiscard]] Completion read_completion(const HttpResponse& response, const Backend& backend,
                                         const Dialect& dialect, const ChatRequest& request,
                                         const std::string& key);

}  // namespace recount
