#pragma once

#include "store/driver.hpp"
#include "store/postgres/pool.hpp"
#include "store/postgres/postings.hpp"

namespace recount::postgres {

/// A connection borrowed from the pool. Between transactions, one that was lost is replaced.
class Session final : public sql::Driver {
public:
    explicit Session(const StoreAddress& address);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() override;

    /// `db` must be one of ours.
    [[nodiscard]] static Session& of(sql::Database& db) { return dynamic_cast<Session&>(db.driver()); }

    [[nodiscard]] const Engine& engine() const override;

    void script(const std::string& text) override;
    void run(std::string_view text, std::span<const sql::Value> values) override;
    [[nodiscard]] std::int64_t change(std::string_view text, std::span<const sql::Value> values) override;
    [[nodiscard]] std::vector<std::int64_t> insert_rows(std::string_view text,
                                                        std::span<const sql::Value> values,
                                                        std::size_t width) override;
    [[nodiscard]] std::unique_ptr<sql::Cursor> query(std::string_view text,
                                                     std::span<const sql::Value> values) override;
    [[nodiscard]] std::unique_ptr<sql::Cursor> scan(std::string_view text,
                                                    std::span<const sql::Value> values) override;

    [[nodiscard]] bool in_transaction() const override { return in_transaction_; }
    void begin(sql::Transaction::Kind kind) override;
    void commit() override;
    void roll_back() noexcept override;

    [[nodiscard]] Connection& connection();
    /// What this transaction has changed in the keyword indexes, and not yet sent.
    [[nodiscard]] PostingChanges& postings() { return postings_; }

private:
    /// Outside a transaction, it first waits for its turn among the writers.
    [[nodiscard]] Connection& for_writing();
    void take_turn();

    Pool& pool_;
    std::unique_ptr<Connection> connection_;
    PostingChanges postings_;
    bool in_transaction_ = false;
    std::size_t cursors_ = 0;  ///< Of this transaction.
};

}  // namespace recount::postgres
