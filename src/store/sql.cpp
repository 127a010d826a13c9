#include "store/sql.hpp"

#include <utility>

#include <fmt/format.h>
#include <sqlite3.h>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount::sql {
namespace {

constexpr int busy_pause_ms = 2;
constexpr int busy_limit_ms = 10 * 60 * 1000;

/// Short pauses, because another ingest leaves only short gaps between its commits.
int wait_for_writer(void* /*unused*/, int attempts) {
    sqlite3_sleep(busy_pause_ms);
    const int limit_ms = stop_requested() ? 2000 : busy_limit_ms;
    return attempts * busy_pause_ms < limit_ms ? 1 : 0;
}

constexpr int steps_between_looks_at_the_clock = 10'000;

int is_out_of_time(void* /*unused*/) {
    return Deadline::has_passed() ? 1 : 0;
}

/// SQL's own `lower` knows only ASCII.
void fold_case_function(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(*arguments));
    const std::string folded = fold_case(text == nullptr ? "" : text);
    sqlite3_result_text64(context, folded.data(), folded.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

struct Binder {
    sqlite3_stmt* statement;
    int index;
    sqlite3_destructor_type lifetime;

    // SQLite reads a null pointer as NULL, not as empty.
    static const char* data_of(std::string_view text) { return text.empty() ? "" : text.begin(); }

    int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, index); }
    int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
    int operator()(double number) const { return sqlite3_bind_double(statement, index, number); }
    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, index, data_of(text), text.size(), lifetime, SQLITE_UTF8);
    }
    int operator()(Blob blob) const {
        return sqlite3_bind_blob64(statement, index, data_of(blob.bytes), blob.bytes.size(), lifetime);
    }
};

std::string next_step_for(int code) {
    switch (code) {
        case SQLITE_FULL:
        case SQLITE_IOERR:
            return "What was committed is safe. See that the disk has room, then run the command again.";
        case SQLITE_BUSY:
            return "Another process is writing to it. Run the command again when that has finished.";
        case SQLITE_READONLY:
        case SQLITE_CANTOPEN:
            return "Check its permissions, or name another store with --store.";
        case SQLITE_CORRUPT:
        case SQLITE_NOTADB:
            return "It is damaged. Restore it from a backup, or ingest into a new store.";
        default:
            return "";
    }
}

}  // namespace

Value instant_of(const std::optional<Time>& time) {
    return time ? Value(time->unix_ms) : Value(std::nullopt);
}

Value offset_of(const std::optional<Time>& time) {
    return time ? Value(time->offset_minutes) : Value(std::nullopt);
}

bool Row::is_null(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t Row::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double Row::real(int column) const {
    return sqlite3_column_double(statement_, column);
}

std::string_view Row::view(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

std::optional<Time> Row::time(int column) const {
    if (is_null(column)) {
        return std::nullopt;
    }
    return Time{.unix_ms = integer(column), .offset_minutes = static_cast<std::int32_t>(integer(column + 1))};
}

Rows::Rows(Database& database, std::string_view text, std::span<const Value> values, bool copy_values)
    : database_(database) {
    auto cached = database.statements_.find(text);
    if (cached == database.statements_.end()) {
        cached = database.statements_.emplace(text, nullptr).first;
    }
    cache_slot_ = &cached->second;
    statement_ = std::exchange(*cache_slot_, nullptr);
    if (statement_ == nullptr &&
        sqlite3_prepare_v3(database.handle_, cached->first.c_str(), -1, SQLITE_PREPARE_PERSISTENT,
                           &statement_, nullptr) != SQLITE_OK) {
        database.fail_with_last_error();
    }
    Binder binder{
        .statement = statement_, .index = 1, .lifetime = copy_values ? SQLITE_TRANSIENT : SQLITE_STATIC};
    for (const Value& value : values) {
        if (std::visit(binder, value.held) != SQLITE_OK) {
            *cache_slot_ = statement_;
            database.fail_with_last_error();
        }
        ++binder.index;
    }
}

Rows::~Rows() {
    sqlite3_reset(statement_);
    sqlite3_finalize(std::exchange(*cache_slot_, statement_));
}

std::optional<Row> Rows::next() {
    const int code = sqlite3_step(statement_);
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        database_.fail_with_last_error();
    }
    return code == SQLITE_ROW ? std::optional(Row(statement_)) : std::nullopt;
}

Database::Database(std::string path) : path_(std::move(path)) {
    // Counting allocations takes a global lock on each one.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (const int code = sqlite3_open_v2(path_.c_str(), &handle_, flags, nullptr); code != SQLITE_OK) {
        sqlite3_close(handle_);
        fail(ErrorCode::store, fmt::format("Cannot open {}: {}.", path_, sqlite3_errstr(code)),
             next_step_for(code));
    }
    sqlite3_busy_handler(handle_, wait_for_writer, nullptr);
    sqlite3_progress_handler(handle_, steps_between_looks_at_the_clock, is_out_of_time, nullptr);
    sqlite3_create_function(handle_, "fold_case", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr,
                            fold_case_function, nullptr, nullptr);
}

Database::~Database() {
    for (const auto& [text, statement] : statements_) {
        sqlite3_finalize(statement);
    }
    sqlite3_close(handle_);
}

void Database::fail_with_last_error() const {
    fail(ErrorCode::store, fmt::format("Cannot use {}: {}.", path_, sqlite3_errmsg(handle_)),
         next_step_for(sqlite3_errcode(handle_)));
}

void Database::script(const std::string& text) {
    if (sqlite3_exec(handle_, text.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        fail_with_last_error();
    }
}

std::int64_t Database::run(std::string_view text, Values values) {
    Rows rows(*this, text, values, false);
    while (rows.next()) {
    }
    return sqlite3_changes64(handle_);
}

Rows Database::query(std::string_view text, Values values) {
    return {*this, text, values, true};
}

Rows Database::query(std::string_view text, std::span<const Value> values) {
    return {*this, text, values, true};
}

std::int64_t Database::integer(std::string_view text, Values values) {
    Rows rows(*this, text, values, false);
    const auto row = rows.next();
    return row ? row->integer(0) : 0;
}

std::string Database::text(std::string_view text, Values values) {
    Rows rows(*this, text, values, false);
    const auto row = rows.next();
    return row ? row->text(0) : "";
}

bool Database::in_transaction() const {
    return sqlite3_get_autocommit(handle_) == 0;
}

std::int64_t Database::last_key() const {
    return sqlite3_last_insert_rowid(handle_);
}

Transaction::Transaction(Database& database, Kind kind)
    : database_(database), is_outermost_(!database.in_transaction()) {
    if (is_outermost_) {
        database_.run(kind == Kind::write ? "BEGIN IMMEDIATE" : "BEGIN");
    }
}

Transaction::~Transaction() {
    if (is_outermost_ && database_.in_transaction()) {
        sqlite3_exec(database_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Transaction::commit() {
    if (is_outermost_) {
        database_.run("COMMIT");
    }
}

}  // namespace recount::sql
