#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "store/sql.hpp"

struct pg_result;

// Values as they travel to and from the server, in its binary format.

namespace recount::postgres {

struct Parameter {
    Parameter() = default;
    explicit Parameter(const sql::Value& value);
    /// An array, of values that are all of the type of `example`.
    [[nodiscard]] static Parameter array_like(const sql::Value& example);
    void append(const sql::Value& element);

    char kind = 'n';  ///< A letter for each type; `n` is for null.
    unsigned type = 0;
    std::string bytes;

private:
    std::uint32_t elements_ = 0;
};

[[nodiscard]] std::vector<Parameter> parameters_of(std::span<const sql::Value> values);

/// What one statement gave.
class Answer final : public sql::Cursor {
public:
    explicit Answer(pg_result* owned = nullptr);

    [[nodiscard]] std::int64_t changed_rows() const;

    [[nodiscard]] bool next() override;
    [[nodiscard]] bool is_null(int column) const override;
    [[nodiscard]] std::int64_t integer(int column) const override;
    [[nodiscard]] double real(int column) const override;
    [[nodiscard]] std::string_view view(int column) const override;

private:
    [[nodiscard]] std::string_view bytes_of(int column) const;

    std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
    int row_ = -1;
    mutable std::vector<std::string> made_;  ///< By column: text that is not in the result as it stands.
};

}  // namespace recount::postgres
