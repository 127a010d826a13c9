#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "base/json_output.hpp"
#include "inference/chat/gateway.hpp"
#include "pipeline/config.hpp"
#include "pipeline/summary.hpp"
#include "store/reservations.hpp"

namespace recount {

/// What one command allows of chat models.
struct ModelOptions {
    std::optional<std::int64_t> max_tokens;
    SharedBudget shared_budget;           ///< The same bound, as it was when the command began.
    std::optional<std::size_t> parallel;  ///< This process's calls at once. It widens a single lane to fit.
    bool is_confirmed = false;            ///< `--yes`.
    bool is_batch = false;  ///< No call is made: a request has an imported answer, or waits for one.
    std::function<void(const Json&)> on_request;  ///< Takes each that waits, as a line of a batch file.
};

/// The model as the stages see it: imported answers first, then the gateway, and every call in the store's
/// ledger.
class ModelAccess final : public ChatModel {
public:
    ModelAccess(const Config& config, const ModelOptions& options);

    [[nodiscard]] Result<ChatReply> ask(const ChatRequest& request) override;

    [[nodiscard]] std::size_t parallelism() const;
    [[nodiscard]] bool is_remote() const;
    /// Adds the calls and tokens since it last did, and returns those tokens.
    std::int64_t report(Summary& summary);

private:
    [[nodiscard]] std::optional<Result<ChatReply>> imported_answer(const std::string& id,
                                                                   const ChatRequest& request);
    void record(const ModelCall& call);
    [[nodiscard]] std::optional<std::shared_ptr<void>> permit(const Backend& backend, std::int64_t tokens);

    std::vector<Backend> pool_;
    const ModelOptions& options_;
    Gateway gateway_;
    std::mutex mutex_;
    Store store_;
    SharedCalls shared_;
    std::set<std::string> exported_;
    std::int64_t calls_ = 0;
    std::int64_t tokens_ = 0;
};

[[nodiscard]] CallTotals totals_of(const ModelCall& call);

struct ImportCounts {
    std::int64_t answers = 0;
    std::int64_t failed = 0;  ///< Requests that the provider did not answer. The next export has them again.
};

/// Saves the answers in the output file of an OpenAI batch.
[[nodiscard]] ImportCounts import_batch(Store& store, const std::string& path, const Limits& limits);

}  // namespace recount
