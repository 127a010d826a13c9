#include "store/sqlite/driver.hpp"

#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/driver.hpp"
#include "store/sqlite/engine.hpp"
#include "store/sqlite/functions.hpp"

namespace recount::sqlite {
namespace {

using sql::Blob;
using sql::Value;

constexpr int busy_pause_ms = 2;
constexpr int busy_limit_ms = 10 * 60 * 1000;

/// Short pauses, because another ingest leaves only short gaps between its commits.
int wait_for_writer(void* /*unused*/, int attempts) {
    sqlite3_sleep(busy_pause_ms);
    const int limit_ms = stop_requested() ? 2000 : busy_limit_ms;
    return attempts * busy_pause_ms < limit_ms ? 1 : 0;
}

constexpr std::size_t max_deferred_bytes = std::size_t{16} << 20U;

constexpr int steps_between_looks_at_the_clock = 10'000;

int is_out_of_time(void* /*unused*/) {
    return Deadline::has_passed() ? 1 : 0;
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

class Connection final : public sql::Driver {
public:
    /// `name` is the path, or a URI for it.
    Connection(std::string path, const std::string& name, int flags) : path_(std::move(path)) {
        // Counting allocations takes a global lock on each one.
        [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
        if (const int code = sqlite3_open_v2(name.c_str(), &handle_, flags | SQLITE_OPEN_NOMUTEX, nullptr);
            code != SQLITE_OK) {
            sqlite3_close(handle_);
            fail(ErrorCode::store, fmt::format("Cannot open {}: {}.", path_, sqlite3_errstr(code)),
                 next_step_for(code));
        }
        sqlite3_busy_handler(handle_, wait_for_writer, nullptr);
        sqlite3_progress_handler(handle_, steps_between_looks_at_the_clock, is_out_of_time, nullptr);
        add_functions(handle_);
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    ~Connection() override {
        for (const auto& [text, statement] : statements_) {
            sqlite3_finalize(statement);
        }
        sqlite3_close(handle_);
    }

    [[nodiscard]] sqlite3* handle() const { return handle_; }
    [[nodiscard]] const Engine& engine() const override { return sqlite::engine(); }

    void script(const std::string& text) override {
        require_ok(sqlite3_exec(handle_, text.c_str(), nullptr, nullptr, nullptr));
    }

    void run(std::string_view text, std::span<const Value> values) override {
        Statement statement(*this, text, values, SQLITE_STATIC);
        while (statement.next()) {
        }
    }

    std::int64_t change(std::string_view text, std::span<const Value> values) override {
        run(text, values);
        return sqlite3_changes64(handle_);
    }

    std::vector<std::int64_t> insert_rows(std::string_view text, std::span<const Value> values,
                                          std::size_t width) override {
        std::vector<std::int64_t> keys;
        for (; !values.empty(); values = values.subspan(width)) {
            keys.push_back(change(text, values.first(width)) > 0 ? sqlite3_last_insert_rowid(handle_) : 0);
        }
        return keys;
    }

    std::unique_ptr<sql::Cursor> query(std::string_view text, std::span<const Value> values) override {
        return std::make_unique<Statement>(*this, text, values, SQLITE_TRANSIENT);
    }

    std::unique_ptr<sql::Cursor> scan(std::string_view text, std::span<const Value> values) override {
        return query(text, values);
    }

    [[nodiscard]] bool in_transaction() const override { return sqlite3_get_autocommit(handle_) == 0; }
    void begin(sql::Transaction::Kind kind) override {
        run(kind == sql::Transaction::Kind::read ? "BEGIN" : "BEGIN IMMEDIATE", {});
    }
    void commit() override {
        catch_up();
        run("COMMIT", {});
    }
    void roll_back() noexcept override {
        deferred_ = {};
        sqlite3_exec(handle_, "ROLLBACK", nullptr, nullptr, nullptr);
    }

    void defer(std::size_t bytes, std::function<void()> write) {
        deferred_.writes.push_back(std::move(write));
        deferred_.bytes += bytes;
        if (!in_transaction() || deferred_.bytes > max_deferred_bytes) {
            catch_up();
        }
    }

    void catch_up() {
        const Deferred due = std::exchange(deferred_, {});
        for (const auto& write : due.writes) {
            write();
        }
    }

private:
    /// While it runs it is taken out of its slot, so a query may run inside itself.
    class Statement final : public sql::Cursor {
    public:
        Statement(Connection& connection, std::string_view text, std::span<const Value> values,
                  sqlite3_destructor_type lifetime)
            : connection_(connection), slot_(connection.slot_for(text)), statement_(slot_) {
            Binder binder{.statement = statement_, .index = 1, .lifetime = lifetime};
            for (const Value& value : values) {
                connection.require_ok(std::visit(binder, value.held));
                ++binder.index;
            }
            slot_ = nullptr;
        }
        Statement(const Statement&) = delete;
        Statement& operator=(const Statement&) = delete;

        ~Statement() override {
            sqlite3_reset(statement_);
            sqlite3_finalize(std::exchange(slot_, statement_));
        }

        bool next() override {
            const int code = sqlite3_step(statement_);
            connection_.require_ok(code == SQLITE_ROW || code == SQLITE_DONE ? SQLITE_OK : code);
            return code == SQLITE_ROW;
        }

        [[nodiscard]] bool is_null(int column) const override {
            return sqlite3_column_type(statement_, column) == SQLITE_NULL;
        }
        [[nodiscard]] std::int64_t integer(int column) const override {
            return sqlite3_column_int64(statement_, column);
        }
        [[nodiscard]] double real(int column) const override {
            return sqlite3_column_double(statement_, column);
        }
        [[nodiscard]] std::string_view view(int column) const override {
            const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
            return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
        }

    private:
        Connection& connection_;
        sqlite3_stmt*& slot_;
        sqlite3_stmt* statement_;
    };

    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    /// It holds the prepared statement.
    sqlite3_stmt*& slot_for(std::string_view text) {
        auto cached = statements_.find(text);
        if (cached == statements_.end()) {
            cached = statements_.emplace(text, nullptr).first;
        }
        if (cached->second == nullptr) {
            // There is one writer at a time, so no row is ever locked.
            const std::string ours = replace_all(text, " FOR UPDATE SKIP LOCKED", "");
            require_ok(sqlite3_prepare_v3(handle_, ours.c_str(), -1, SQLITE_PREPARE_PERSISTENT,
                                          &cached->second, nullptr));
        }
        return cached->second;
    }

    void require_ok(int code) {
        if (code != SQLITE_OK) {
            if (!in_transaction()) {
                deferred_ = {};  // After some errors, such as a full disk, SQLite rolls back by itself.
            }
            fail(ErrorCode::store, fmt::format("Cannot use {}: {}.", path_, sqlite3_errmsg(handle_)),
                 next_step_for(sqlite3_errcode(handle_)));
        }
    }

    struct Deferred {
        std::vector<std::function<void()>> writes;
        std::size_t bytes = 0;
    };

    std::string path_;
    sqlite3* handle_ = nullptr;
    Deferred deferred_;
    std::unordered_map<std::string, sqlite3_stmt*, TextHash, std::equal_to<>> statements_;
};

Connection& connection_of(sql::Database& db) {
    return dynamic_cast<Connection&>(db.driver());
}

bool may_write(const std::filesystem::path& path) {
    return ::access(path.c_str(), W_OK) == 0;
}

/// With its log and shared memory, a reader keeps in step with a writer elsewhere. Where they are missing it
/// cannot make them, but then no writer is at work.
std::string reading_uri(const std::string& path) {
    std::error_code missing;
    const bool has_commits = std::filesystem::file_size(path + "-wal", missing) > 0 && !missing;
    const bool is_shared = has_commits || (!missing && std::filesystem::exists(path + "-shm"));
    std::string uri = "file:";
    for (const char c : path) {
        uri += c == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri + (is_shared ? "" : "?immutable=1");
}

}  // namespace

std::unique_ptr<sql::Driver> connect(const std::string& path) {
    return std::make_unique<Connection>(path, path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}

std::unique_ptr<sql::Driver> connect_to_catalog(const std::filesystem::path& path) {
    if (!may_write(path) || !may_write(path.parent_path())) {
        return std::make_unique<Connection>(path, reading_uri(path), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    }
    auto connection = std::make_unique<Connection>(path, path, SQLITE_OPEN_READWRITE);
    int keeps_log = 1;  // Empty, and for those readers.
    sqlite3_file_control(connection->handle(), "main", SQLITE_FCNTL_PERSIST_WAL, &keeps_log);
    return connection;
}

sqlite3* handle_of(sql::Database& db) {
    return connection_of(db).handle();
}

void defer(sql::Database& db, std::size_t bytes, std::function<void()> write) {
    connection_of(db).defer(bytes, std::move(write));
}

void catch_up(sql::Database& db) {
    connection_of(db).catch_up();
}

}  // namespace recount::sqlite
