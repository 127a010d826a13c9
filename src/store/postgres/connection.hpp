#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "store/address.hpp"
#include "store/postgres/wire.hpp"

struct pg_conn;

namespace recount::postgres {

/// One connection in libpq's pipeline mode: statements are sent without waiting for each other's answers.
/// Outside a transaction, those between two waits are one. Failures are thrown with `ErrorCode::store`.
class Connection {
public:
    explicit Connection(const StoreAddress& address);

    /// `text` is the store's SQL. It is translated and prepared once.
    void send(std::string_view text, std::span<const Parameter> parameters = {});
    /// Returns the answers of the last `wanted` statements. Throws the first failure of any.
    std::vector<Answer> wait(std::size_t wanted = 0);
    Answer ask(std::string_view text, sql::Values values = {});
    /// Several statements, as they stand.
    void execute(const std::string& text);

    [[nodiscard]] std::size_t unanswered() const { return unanswered_; }
    /// Whether the server has hung up. It does not wait.
    [[nodiscard]] bool is_lost() const;
    /// After LISTEN: whether any came since the last look.
    [[nodiscard]] bool has_notice();

private:
    const std::string& prepared(std::string_view text, std::span<const Parameter> parameters);
    [[nodiscard]] pg_result* next_result();
    void require_sent(int is_sent);
    [[noreturn]] void fail_with(const pg_result* result);

    std::string name_;
    std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_;
    int socket_ = -1;
    std::unordered_map<std::string, std::string> statements_;  ///< Names, by kinds of parameters and text.
    std::size_t last_statement_ = 0;
    std::size_t unanswered_ = 0;
};

}  // namespace recount::postgres
