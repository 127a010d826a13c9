#pragma once

#include "store/sql.hpp"

namespace recount::sql {

/// What `Database` needs of a client library.
class Driver {
public:
    virtual ~Driver() = default;

    [[nodiscard]] virtual const Engine& engine() const = 0;

    virtual void script(const std::string& text) = 0;
    virtual void run(std::string_view text, std::span<const Value> values) = 0;
    [[nodiscard]] virtual std::int64_t change(std::string_view text, std::span<const Value> values) = 0;
    [[nodiscard]] virtual std::vector<std::int64_t> insert_rows(std::string_view text,
                                                                std::span<const Value> values,
                                                                std::size_t width) = 0;
    [[nodiscard]] virtual std::unique_ptr<Cursor> query(std::string_view text,
                                                        std::span<const Value> values) = 0;
    [[nodiscard]] virtual std::unique_ptr<Cursor> scan(std::string_view text,
                                                       std::span<const Value> values) = 0;

    [[nodiscard]] virtual bool in_transaction() const = 0;
    virtual void begin(Transaction::Kind kind) = 0;
    virtual void commit() = 0;
    virtual void roll_back() noexcept = 0;
};

}  // namespace recount::sql
