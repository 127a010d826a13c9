#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "base/files.hpp"
#include "inference/chat/protocol.hpp"

namespace recount {

/// One HTTP exchange, for the ledger.
struct ModelCall {
    std::string stage;
    std::string model;
    Usage usage;  ///< Estimated where a server answers and does not count.
    bool succeeded = false;
};

/// Spreads requests over a pool of back ends, within their slots and a budget, and tries again what may pass.
/// A back end that needs the user, as for credit or a key, is asked no more.
class Gateway final : public ChatModel {
public:
    using Ledger = std::function<void(const ModelCall&)>;
    /// Asks other hosts' leave for a call of so many tokens, which lasts as long as the result. Null means
    /// not now, and nothing at all that the budget is spent.
    using Permit = std::function<std::optional<std::shared_ptr<void>>(const Backend&, std::int64_t)>;

    /// No call is made that could take the tokens past `max_tokens`. `ledger` is called from several threads.
    Gateway(const std::vector<Backend>& pool, std::optional<std::int64_t> max_tokens, Ledger ledger,
            Permit permit = {});

    [[nodiscard]] Result<ChatReply> ask(const ChatRequest& request) override;

private:
    struct Lane {
        Backend backend;
        std::string key;
        Dialect dialect;
        std::optional<Error> pause;
        std::int64_t not_before_ms = 0;
        bool has_answered = false;
    };

    /// Leave to make one call.
    struct Ticket {
        Lane* lane = nullptr;
        Descriptor lease;
        std::shared_ptr<void> permit;
        Dialect dialect;
        std::int64_t reserved_tokens = 0;
    };

    [[nodiscard]] Result<Ticket> wait_for_ticket(const ChatRequest& request);
    [[nodiscard]] Result<std::optional<Ticket>> try_for_ticket(const ChatRequest& request);
    [[nodiscard]] static Completion call(const Ticket& ticket, const ChatRequest& request);
    /// Whether to try again.
    bool settle(const Ticket& ticket, Completion& completion, int& failures);

    std::vector<Lane> lanes_;
    std::optional<std::int64_t> tokens_left_;
    Ledger ledger_;
    Permit permit_;
    std::mutex mutex_;
    std::int64_t reserved_tokens_ = 0;
    std::size_t next_lane_ = 0;
};

}  // namespace recount
