#include "inference/chat/gateway.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "inference/chat/lease.hpp"

namespace recount {
namespace {

constexpr std::int64_t poll_ms = 20;
constexpr std::int64_t first_backoff_ms = 500;
constexpr std::int64_t longest_backoff_ms = 8000;
constexpr std::int64_t longest_wait_ms = 120'000;

Error waits(std::string problem, std::string next_step) {
    return {.code = ErrorCode::unavailable, .problem = std::move(problem), .next_step = std::move(next_step)};
}

}  // namespace

Gateway::Gateway(const std::vector<Backend>& pool, std::optional<std::int64_t> max_tokens, Ledger ledger,
                 Permit permit)
    : tokens_left_(max_tokens), ledger_(std::move(ledger)), permit_(std::move(permit)) {
    for (const Backend& backend : pool) {
        Lane& lane = lanes_.emplace_back(backend, std::string(trim(environment(backend.api_key_env))),
                                         Dialect::of(backend));
        if (backend.base_url.empty()) {
            lane.pause =
                waits("The model has no base_url.", "Set backend.base_url, or run `recount batch export`.");
        } else if (lane.key.empty() && !backend.api_key_env.empty()) {
            // The setting is not repeated, since people put the key itself there by mistake.
            lane.pause = waits("The environment variable that api_key_env names is not set.",
                               "Put the key in that variable, then run `recount work`.");
        }
    }
}

Result<std::optional<Gateway::Ticket>> Gateway::try_for_ticket(const ChatRequest& request) {
    const std::scoped_lock lock(mutex_);
    const auto suits = [&](const Lane& lane) {
        return request.picture.empty() || lane.backend.supports_vision;
    };
    if (std::ranges::all_of(lanes_, [&](const Lane& lane) { return lane.pause || !suits(lane); })) {
        const auto first = std::ranges::find_if(lanes_, suits);
        return std::unexpected(first != lanes_.end() ? *first->pause
                                                     : waits("No back end supports vision.", ""));
    }
    bool can_afford = reserved_tokens_ > 0;  // A call that is under way may leave enough.
    for (std::size_t tried = 0; tried < lanes_.size(); ++tried) {
        Lane& lane = lanes_[next_lane_++ % lanes_.size()];
        const std::int64_t tokens =
            prompt_tokens_at_most(request) + request.max_reply_tokens + lane.backend.reasoning_tokens;
        if (lane.pause || !suits(lane) || (tokens_left_ && reserved_tokens_ + tokens > *tokens_left_)) {
            continue;
        }
        auto lease = lane.not_before_ms <= Time::now().unix_ms ? try_lease(lane.backend) : std::nullopt;
        auto permit = lease && permit_ ? permit_(lane.backend, tokens) : std::shared_ptr<void>();
        can_afford = can_afford || permit.has_value();
        if (lease && permit && (*permit || !permit_)) {
            reserved_tokens_ += tokens;
            return Ticket{.lane = &lane,
                          .lease = std::move(*lease),
                          .permit = std::move(*permit),
                          .dialect = lane.dialect,
                          .reserved_tokens = tokens};
        }
    }
    if (!can_afford) {
        return std::unexpected(
            waits("The next call could go past --max-tokens.", "Run `recount work` to go on."));
    }
    return std::nullopt;
}

Result<Gateway::Ticket> Gateway::wait_for_ticket(const ChatRequest& request) {
    while (true) {
        throw_if_stopped();
        auto ticket = try_for_ticket(request);
        if (!ticket) {
            return std::unexpected(ticket.error());
        }
        if (ticket->has_value()) {
            return std::move(**ticket);
        }
        pause_unless_stopped(poll_ms);
    }
}

Completion Gateway::call(const Ticket& ticket, const ChatRequest& request) {
    const Backend& backend = ticket.lane->backend;
    Result<HttpResponse> response = send({.url = backend.base_url + "/chat/completions",
                                          .bearer_token = ticket.lane->key,
                                          .json = request_body(backend, ticket.dialect, request),
                                          .silence_seconds = backend.timeout_seconds,
                                          .total_seconds = backend.timeout_seconds});
    if (!response && response.error().code == ErrorCode::unavailable) {
        response.error().next_step = "Start the server or correct base_url, then run `recount work`.";
        return {.reply = std::unexpected(response.error())};
    }
    if (!response) {  // The server may have done all the work.
        return {.reply = std::unexpected(response.error()),
                .usage = {.prompt_tokens = prompt_tokens_at_most(request)}};
    }
    Completion completion = read_completion(*response, backend, ticket.dialect, request, ticket.lane->key);
    if (response->ok() && completion.usage.prompt_tokens == 0) {
        completion.usage = {
            .prompt_tokens = prompt_tokens_at_most(request),
            .completion_tokens = std::min(std::ssize(response->body) / 3, request.max_reply_tokens)};
    }
    return completion;
}

bool Gateway::settle(const Ticket& ticket, Completion& completion, int& failures) {
    const std::scoped_lock lock(mutex_);
    Lane& lane = *ticket.lane;
    reserved_tokens_ -= ticket.reserved_tokens;
    tokens_left_ = tokens_left_.transform([&](std::int64_t left) {
        return left - completion.usage.prompt_tokens - completion.usage.completion_tokens;
    });
    if (completion.reply) {
        lane.has_answered = true;
        return false;
    }
    Error& error = completion.reply.error();
    if (completion.wanted) {
        lane.dialect = lane.dialect == ticket.dialect ? *completion.wanted : lane.dialect;
        return true;
    }
    if (completion.is_unexplained && lane.has_answered) {
        error = {.code = ErrorCode::bad_input, .problem = error.problem};
    }
    const std::int64_t wait_ms = completion.retry_after_ms.value_or(
        std::min(first_backoff_ms << std::min(failures, 8), longest_backoff_ms));
    if (error.code == ErrorCode::temporary && wait_ms > longest_wait_ms) {
        error = waits(
            error.problem,
            fmt::format("It asks for a pause of {} minutes. Run `recount work` then.", wait_ms / 60'000));
    }
    if (error.code == ErrorCode::unavailable) {
        lane.pause = error;
        return true;  // Another lane may take it.
    }
    if (error.code == ErrorCode::temporary) {
        const bool has_more_tries = failures++ < lane.backend.max_retries;
        lane.not_before_ms =
            has_more_tries || completion.retry_after_ms ? Time::now().unix_ms + wait_ms : lane.not_before_ms;
        return has_more_tries;
    }
    return false;
}

Result<ChatReply> Gateway::ask(const ChatRequest& request) {
    for (int failures = 0;;) {
        const Result<Ticket> ticket = wait_for_ticket(request);
        if (!ticket) {
            return std::unexpected(ticket.error());
        }
        Completion completion = attempt([&] { return call(*ticket, request); })
                                    .or_else([](Error error) -> Result<Completion> {
                                        return Completion{.reply = std::unexpected(std::move(error))};
                                    })
                                    .value();
        const bool tries_again = settle(*ticket, completion, failures);
        ledger_({.stage = request.stage,
                 .model = ticket->lane->backend.model,
                 .usage = completion.usage,
                 .succeeded = completion.reply.has_value()});
        if (!tries_again) {
            return completion.reply;
        }
    }
}

}  // namespace recount
