#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/hash.hpp"
#include "base/id.hpp"
#include "base/time.hpp"

// The store's SQL is written once, in what SQLite and PostgreSQL both accept. docs/architecture.md has the
// rules.

namespace recount {
class Engine;
}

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

/// A running query, as a driver gives it.
class Cursor {
public:
    virtual ~Cursor() = default;

    /// False after the last row.
    [[nodiscard]] virtual bool next() = 0;
    [[nodiscard]] virtual bool is_null(int column) const = 0;
    [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
    [[nodiscard]] virtual double real(int column) const = 0;
    [[nodiscard]] virtual std::string_view view(int column) const = 0;
};

/// The current row of a query. Its text is valid until the next row.
class Row {
public:
    explicit Row(const Cursor& cursor) : cursor_(&cursor) {}

    [[nodiscard]] bool is_null(int column) const { return cursor_->is_null(column); }
    [[nodiscard]] std::int64_t integer(int column) const { return cursor_->integer(column); }
    [[nodiscard]] std::size_t size(int column) const { return static_cast<std::size_t>(integer(column)); }
    [[nodiscard]] double real(int column) const { return cursor_->real(column); }
    /// Of a text or a blob; empty for null.
    [[nodiscard]] std::string_view view(int column) const { return cursor_->view(column); }
    [[nodiscard]] std::string text(int column) const { return std::string(view(column)); }
    [[nodiscard]] Digest digest(int column) const { return Digest::from_bytes(view(column)); }
    /// From this column and the next.
    [[nodiscard]] std::optional<Time> time(int column) const;
    template <typename TypedId>
    [[nodiscard]] TypedId id(int column) const {
        return TypedId{integer(column)};
    }

private:
    const Cursor* cursor_;
};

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

    explicit Rows(std::unique_ptr<Cursor> cursor) : cursor_(std::move(cursor)) {}

    [[nodiscard]] std::optional<Row> next() {
        return cursor_->next() ? std::optional(Row(*cursor_)) : std::nullopt;
    }
    [[nodiscard]] Iterator begin() { return Iterator(*this); }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    std::unique_ptr<Cursor> cursor_;
};

class Driver;

/// One connection, for one thread at a time. Statements are prepared once and kept.
/// Every failure is thrown as a Failure with `ErrorCode::store`.
class Database {
public:
    explicit Database(std::unique_ptr<Driver> driver);
    ~Database();

    /// Several statements without parameters.
    void script(const std::string& text);
    /// In a transaction it need not wait for the server, and then a later call throws its failure.
    void run(std::string_view text, Values values = {});
    void run(std::string_view text, std::span<const Value> values);
    /// Runs it now, and returns the number of rows changed.
    [[nodiscard]] std::int64_t change(std::string_view text, Values values = {});
    /// Returns the new row's key, or none where a conflict clause left it out.
    template <typename TypedId>
    [[nodiscard]] TypedId insert(std::string_view text, Values values) {
        return TypedId{insert_rows(text, values, values.size()).front()};
    }
    /// The same for each `width` values, with one wait for all.
    [[nodiscard]] std::vector<std::int64_t> insert_rows(std::string_view text, std::span<const Value> values,
                                                        std::size_t width);
    [[nodiscard]] Rows query(std::string_view text, Values values = {});
    [[nodiscard]] Rows query(std::string_view text, std::span<const Value> values);
    /// For a query whose rows may be too many to hold.
    [[nodiscard]] Rows scan(std::string_view text, std::span<const Value> values = {});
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

    /// For the code of one back end.
    [[nodiscard]] Driver& driver() const { return *driver_; }
    [[nodiscard]] const Engine& engine() const;

private:
    std::unique_ptr<Driver> driver_;
};

/// Rolls back unless committed. One made inside another joins it.
class Transaction {
public:
    enum class Kind : std::uint8_t {
        read,    ///< It sees one state of the store, and waits for nobody.
        write,   ///< It takes its turn with all others of its kind, so what it has read stays true.
        beside,  ///< A write that races with none. Where the database can, it does not wait for its turn.
    };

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
