#include "store/postgres/session.hpp"

#include <exception>

#include <fmt/format.h>

#include "base/error.hpp"
#include "store/postgres/dialect.hpp"
#include "store/postgres/engine.hpp"

namespace recount::postgres {
namespace {

/// Their answers wait in memory.
constexpr std::size_t most_unanswered = 2000;

/// Reads a cursor of the server's, which ends with the transaction.
class Scan final : public sql::Cursor {
public:
    Scan(Connection& connection, std::size_t number)
        : connection_(connection), fetch_(fmt::format("FETCH {} FROM scan_{}", batch, number)) {}

    [[nodiscard]] bool next() override {
        if (read_++ % batch == 0) {
            rows_ = connection_.ask(fetch_);
        }
        return rows_.next();
    }
    [[nodiscard]] bool is_null(int column) const override { return rows_.is_null(column); }
    [[nodiscard]] std::int64_t integer(int column) const override { return rows_.integer(column); }
    [[nodiscard]] double real(int column) const override { return rows_.real(column); }
    [[nodiscard]] std::string_view view(int column) const override { return rows_.view(column); }

private:
    static constexpr std::size_t batch = 1000;

    Connection& connection_;
    std::string fetch_;
    Answer rows_;
    std::size_t read_ = 0;
};

}  // namespace

Session::Session(const StoreAddress& address) : pool_(Pool::of(address)), connection_(pool_.take()) {}

Session::~Session() {
    // After a failure it may still hold leases, which others take over once it is closed.
    if (connection_ && !in_transaction_ && std::uncaught_exceptions() == 0) {
        pool_.give_back(std::move(connection_));
    }
}

const Engine& Session::engine() const {
    return postgres::engine();
}

Connection& Session::connection() {
    if (!in_transaction_ && (!connection_ || connection_->is_lost())) {
        connection_ = pool_.take();
    }
    return *connection_;
}

void Session::take_turn() {
    // The notice goes out on commit, and wakes idle workers. The timeout frees the others from a frozen one.
    static const std::string lock = fmt::format(
        "SELECT pg_advisory_xact_lock({}, {}), pg_notify('recount', ''),"
        " set_config('idle_in_transaction_session_timeout', '5min', true)",
        Locks::ours, Locks::writing);
    pool_.require_locks();
    connection_->send(lock);
}

Connection& Session::for_writing() {
    Connection& ready = connection();
    if (!in_transaction_) {
        take_turn();
    }
    return ready;
}

void Session::script(const std::string& text) {
    const bool is_alone = !in_transaction_;
    if (is_alone) {
        begin(sql::Transaction::Kind::write);
    }
    // A NOT IN whose list does not fit in memory reads that list again for each row.
    const Result<void> done =
        attempt([&] { connection_->execute("SET LOCAL work_mem = '1GB'; " + translate(text)); });
    if (is_alone) {
        done ? commit() : roll_back();
    }
    require(done);
}

void Session::run(std::string_view text, std::span<const sql::Value> values) {
    for_writing().send(text, parameters_of(values));
    if (!in_transaction_ || connection_->unanswered() >= most_unanswered) {
        connection_->wait();
    }
}

std::int64_t Session::change(std::string_view text, std::span<const sql::Value> values) {
    for_writing().send(text, parameters_of(values));
    return connection_->wait(1).front().changed_rows();
}

std::vector<std::int64_t> Session::insert_rows(std::string_view text, std::span<const sql::Value> values,
                                               std::size_t width) {
    const std::string returning = std::string(text) + " RETURNING id";
    Connection& ready = for_writing();
    for (std::size_t at = 0; at < values.size(); at += width) {
        ready.send(returning, parameters_of(values.subspan(at, width)));
    }
    std::vector<std::int64_t> keys;
    for (Answer& answer : ready.wait(values.size() / width)) {
        keys.push_back(answer.next() ? answer.integer(0) : 0);
    }
    return keys;
}

std::unique_ptr<sql::Cursor> Session::query(std::string_view text, std::span<const sql::Value> values) {
    connection().send(text, parameters_of(values));
    return std::make_unique<Answer>(std::move(connection_->wait(1).front()));
}

std::unique_ptr<sql::Cursor> Session::scan(std::string_view text, std::span<const sql::Value> values) {
    if (!in_transaction_) {
        return query(text, values);
    }
    connection_->send(fmt::format("DECLARE scan_{} NO SCROLL CURSOR FOR {}", ++cursors_, text),
                      parameters_of(values));
    return std::make_unique<Scan>(*connection_, cursors_);
}

void Session::begin(sql::Transaction::Kind kind) {
    connection().send(kind == sql::Transaction::Kind::read ? "BEGIN ISOLATION LEVEL REPEATABLE READ"
                                                           : "BEGIN");
    in_transaction_ = true;
    cursors_ = 0;
    if (kind == sql::Transaction::Kind::beside) {
        // These are short, and their locks too would stop others if this process were frozen.
        connection_->send("SELECT set_config('idle_in_transaction_session_timeout', '1min', true)");
    }
    if (kind != sql::Transaction::Kind::write) {
        return;
    }
    // Waited for here, where the wait can be cancelled, and not while a full buffer is sent.
    const Result<void> done = attempt([&] {
        take_turn();
        connection_->wait();
    });
    if (!done) {
        roll_back();
    }
    require(done);
}

void Session::commit() {
    postings_.flush(*connection_);
    connection_->ask("COMMIT");
    in_transaction_ = false;
}

void Session::roll_back() noexcept {
    postings_ = {};
    in_transaction_ = false;
    const auto end = [&] { connection_->execute("ROLLBACK"); };
    // The first try may only bring to light the failure of an earlier statement.
    if (!attempt(end) && !attempt(end)) {
        connection_ = nullptr;
    }
}

}  // namespace recount::postgres
