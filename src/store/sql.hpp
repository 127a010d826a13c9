#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "base/hash.hpp"
#include "base/id.hpp"
#include "base/time.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace recount::sql {

struct Blob {
    std::string_view bytes;
};

/// A parameter. It does not own its text.
struct Value {
    // NOLINTBEGIN(google-explicit-constructor): a parameter list is written as plain values.
    Value(std::nullopt_t /*null*/) {}
    Value(std::integral auto number) : held(static_cast<std::int64_t>(number)) {}
    Value(double number) : held(number) {}
    Value(std::string_view text) : held(text) {}
    Value(const std::string& text) : held(std::string_view(text)) {}
    Value(const char* text) : held(std::string_view(text)) {}
    Value(Blob blob) : held(blob) {}
    Value(const Digest& digest) : held(Blob{digest.bytes()}) {}
    template <typename Tag>
    Value(Id<Tag> id) : held(id.value) {}
    template <typename T>
    Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value(std::nullopt)) {}
    // NOLINTEND(google-explicit-constructor)

    std::variant<std::monostate, std::int64_t, double, std::string_view, Blob> held;
};

using Values = std::initializer_list<Value>;

/// A time is two columns: `instant_of(time), offset_of(time)`.
[[nodiscard]] Value instant_of(const std::optional<Time>& time);
[[nodiscard]] Value offset_of(const std::optional<Time>& time);

/// The current row of a query. Its text is valid until the next row.
class Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    [[nodiscard]] bool is_null(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] std::size_t size(int column) const { return static_cast<std::size_t>(integer(column)); }
    [[nodiscard]] double real(int column) const;
    /// Of a text or a blob; empty for null.
    [[nodiscard]] std::string_view view(int column) const;
    [[nodiscard]] std::string text(int column) const { return std::string(view(column)); }
    [[nodiscard]] Digest digest(int column) const { return Digest::from_bytes(view(column)); }
    /// From this column and the next.
    [[nodiscard]] std::optional<Time> time(int column) const;
    template <typename TypedId>
    [[nodiscard]] TypedId id(int column) const {
        return TypedId{integer(column)};
    }

private:
    sqlite3_stmt* statement_;
};

class Database;

/// A running query: `for (const Row row : db.query(...))`.
class Rows {
public:
    class Iterator {
    public:
        explicit Iterator(Rows& rows) : rows_(&rows), row_(rows.next()) {}
        Row operator*() const { return *row_; }
        void operator++() { row_ = rows_->next(); }
        bool operator==(std::default_sentinel_t /*end*/) const { return !row_; }

    private:
        Rows* rows_;
        std::optional<Row> row_;
    };

    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    [[nodiscard]] std::optional<Row> next();
    [[nodiscard]] Iterator begin() { return Iterator(*this); }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    friend class Database;
    Rows(Database& database, std::string_view text, std::span<const Value> values, bool copy_values);

    Database& database_;
    sqlite3_stmt** cache_slot_ = nullptr;
    sqlite3_stmt* statement_ = nullptr;
};

/// One connection, for one thread at a time. Statements are prepared once and kept.
/// Every failure is thrown as a Failure with `ErrorCode::store`.
class Database {
public:
    explicit Database(std::string path);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    /// Several statements without parameters.
    void script(const std::string& text);
    /// Returns the number of rows changed.
    std::int64_t run(std::string_view text, Values values = {});
    /// Returns the new row's key, or none where a conflict clause left it out.
    template <typename TypedId>
    [[nodiscard]] TypedId insert(std::string_view text, Values values) {
        return TypedId{run(text, values) > 0 ? last_key() : 0};
    }
    [[nodiscard]] Rows query(std::string_view text, Values values = {});
    [[nodiscard]] Rows query(std::string_view text, std::span<const Value> values);
    /// The first column of the first row; 0 or empty without a row.
    [[nodiscard]] std::int64_t integer(std::string_view text, Values values = {});
    [[nodiscard]] std::string text(std::string_view text, Values values = {});

    /// The first column of every row.
    template <typename TypedId>
    [[nodiscard]] std::vector<TypedId> ids(std::string_view text, Values values = {}) {
        std::vector<TypedId> found;
        for (const Row row : query(text, values)) {
            found.push_back(row.id<TypedId>(0));
        }
        return found;
    }

    [[nodiscard]] bool in_transaction() const;
    /// For what only SQLite has.
    [[nodiscard]] sqlite3* handle() const { return handle_; }

private:
    friend class Rows;
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    [[noreturn]] void fail_with_last_error() const;
    [[nodiscard]] std::int64_t last_key() const;

    std::string path_;
    sqlite3* handle_ = nullptr;
    /// A statement that is running is taken out of its slot, so a query may run inside itself.
    std::unordered_map<std::string, sqlite3_stmt*, TextHash, std::equal_to<>> statements_;
};

/// Rolls back unless committed. One made inside another joins it.
class Transaction {
public:
    /// `read` sees one state of the store and waits for nobody. `write` waits for other writers.
    enum class Kind : std::uint8_t { read, write };

    Transaction(Database& database, Kind kind);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    Database& database_;
    bool is_outermost_;
};

}  // namespace recount::sql
