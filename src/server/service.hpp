#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/operation.hpp"

namespace recount {

/// Of a JSON request, on any transport.
constexpr std::uint64_t largest_request = 1U << 20U;

struct Reply {
    std::string body;
    bool is_lines = false;  ///< JSON Lines, and not one object.
};

/// Runs operations for callers who are not at the command line, within bounds. Usable from several threads.
class Service {
public:
    Service(const Workspace& workspace, bool allows_writing);

    [[nodiscard]] bool allows_writing() const { return allows_writing_; }
    /// Why this server does not run the operation with these arguments; empty if it does.
    [[nodiscard]] std::string refusal_of(const Operation& operation, JsonValue arguments) const;

    /// `arguments` is a JSON object. Throws a Failure, with `ErrorCode::temporary` once the time is up.
    [[nodiscard]] Reply run(const Operation& operation, std::string_view arguments);

private:
    using Clock = std::chrono::steady_clock;
    class Loan;

    [[noreturn]] void fail_for_time() const;

    bool allows_writing_;
    std::chrono::milliseconds time_limit_;
    std::timed_mutex writer_;  ///< Writers that wait for the store must not take all workspaces.
    std::mutex mutex_;
    std::condition_variable returned_;
    std::vector<std::unique_ptr<Workspace>> idle_;
};

/// The object, with each member of `defaults` that it lacks.
[[nodiscard]] Json with_defaults(JsonValue object, std::string_view defaults);

}  // namespace recount
