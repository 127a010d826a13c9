#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <span>
#include <vector>

#include "domain/ids.hpp"
#include "store/model_calls.hpp"
#include "store/store.hpp"

// How workers on several hosts share what has no job in the ledger. A reservation ends with its connection.
// A store in a folder grants every one: its workers are threads, and its lanes are locks on files.

namespace recount {

constexpr std::string_view due_parts_list = "unextracted_parts";
constexpr std::string_view unscanned_parts_list = "unscanned_parts";

/// Gives back the parts of `list` that this connection had, and takes those of `parts` that are still on it
/// and that no other worker has. It only saves work: a commit must still take its part off the list.
[[nodiscard]] std::vector<PartId> reserve_parts(Store& store, std::string_view list,
                                                std::span<const PartId> parts);

/// False if no worker that has died held any.
bool free_abandoned_parts(Store& store);

/// All tokens that are recorded after the call `since`, by whichever worker, count against `max_tokens`.
struct SharedBudget {
    std::optional<std::int64_t> max_tokens;
    std::int64_t since = 0;

    [[nodiscard]] static SharedBudget from_now(Store& store, std::int64_t max_tokens);
};

/// The calls to chat models of all workers, as one command counts them. For one thread at a time.
class SharedCalls {
public:
    enum class Refusal : std::uint8_t { busy, over_budget };
    using Slot = std::int64_t;

    SharedCalls(Store& store, const SharedBudget& budget)
        : store_(store), tokens_left_(budget.max_tokens), counted_(budget.since) {}

    /// One of the `slots` of a lane, for a call of at most so many tokens.
    [[nodiscard]] std::expected<Slot, Refusal> reserve(const std::string& lane, std::size_t slots,
                                                       std::int64_t tokens);
    void record(const CallTotals& call);
    void release(const std::string& lane, Slot slot);

private:
    [[nodiscard]] std::optional<Refusal> refusal_of(std::int64_t tokens);

    Store& store_;
    std::optional<std::int64_t> tokens_left_;
    std::int64_t counted_;  ///< The last call that is taken off.
};

}  // namespace recount
