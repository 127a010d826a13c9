#include "store/sql.hpp"

#include "store/driver.hpp"

namespace recount::sql {

Value instant_of(const std::optional<Time>& time) {
    return time ? Value(time->unix_ms) : Value(std::nullopt);
}

Value offset_of(const std::optional<Time>& time) {
    return time ? Value(time->offset_minutes) : Value(std::nullopt);
}

std::optional<Time> Row::time(int column) const {
    if (is_null(column)) {
        return std::nullopt;
    }
    return Time{.unix_ms = integer(column), .offset_minutes = static_cast<std::int32_t>(integer(column + 1))};
}

Database::Database(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}

Database::~Database() = default;

const Engine& Database::engine() const {
    return driver_->engine();
}

void Database::script(const std::string& text) {
    driver_->script(text);
}

void Database::run(std::string_view text, Values values) {
    driver_->run(text, values);
}

void Database::run(std::string_view text, std::span<const Value> values) {
    driver_->run(text, values);
}

std::int64_t Database::change(std::string_view text, Values values) {
    return driver_->change(text, values);
}

std::vector<std::int64_t> Database::insert_rows(std::string_view text, std::span<const Value> values,
                                                std::size_t width) {
    return driver_->insert_rows(text, values, width);
}

Rows Database::query(std::string_view text, Values values) {
    return Rows(driver_->query(text, values));
}

Rows Database::query(std::string_view text, std::span<const Value> values) {
    return Rows(driver_->query(text, values));
}

Rows Database::scan(std::string_view text, std::span<const Value> values) {
    return Rows(driver_->scan(text, values));
}

std::int64_t Database::integer(std::string_view text, Values values) {
    Rows rows = query(text, values);
    const auto row = rows.next();
    return row ? row->integer(0) : 0;
}

std::string Database::text(std::string_view text, Values values) {
    Rows rows = query(text, values);
    const auto row = rows.next();
    return row ? row->text(0) : "";
}

Transaction::Transaction(Database& database, Kind kind)
    : database_(database), is_outermost_(!database.driver().in_transaction()) {
    if (is_outermost_) {
        database_.driver().begin(kind);
    }
}

Transaction::~Transaction() {
    if (is_outermost_ && database_.driver().in_transaction()) {
        database_.driver().roll_back();
    }
}

void Transaction::commit() {
    if (is_outermost_) {
        database_.driver().commit();
        is_outermost_ = false;
    }
}

}  // namespace recount::sql
