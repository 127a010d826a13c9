#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "store/address.hpp"
#include "store/sql.hpp"

namespace recount {

/// An open store, for one thread at a time. Its operations are the functions of this layer that take it, each
/// one transaction. They throw a Failure with `ErrorCode::store`.
class Store {
public:
    enum class Mode : std::uint8_t {
        existing,  ///< A store that is not there reads as an empty one, and nothing is created.
        create,
    };

    Store(StoreAddress address, Mode mode);

    [[nodiscard]] const StoreAddress& address() const { return address_; }
    [[nodiscard]] const std::string& name() const { return address_.name(); }
    [[nodiscard]] const std::filesystem::path& folder() const { return address_.folder(); }
    [[nodiscard]] bool exists() const { return exists_; }

    /// Makes the operations that follow see one state of the store, for as long as the result lives.
    [[nodiscard]] sql::Transaction snapshot() { return {db_, sql::Transaction::Kind::read}; }
    /// Makes the operations that follow one transaction.
    [[nodiscard]] sql::Transaction transaction() { return {db_, sql::Transaction::Kind::write}; }
    /// The same, for the operations that say that they need not take turns with other writers.
    [[nodiscard]] sql::Transaction side_transaction() { return {db_, sql::Transaction::Kind::beside}; }

    /// Each call of the result returns once another process may have changed the store, or after a few
    /// seconds.
    [[nodiscard]] std::function<void()> watch() const;

    /// A named value of the whole store; empty if it was never set.
    [[nodiscard]] std::string property(std::string_view name);
    void set_property(std::string_view name, std::string_view value);

    /// For this layer alone.
    [[nodiscard]] sql::Database& db() { return db_; }

private:
    [[nodiscard]] std::unique_ptr<sql::Driver> connect(Mode mode);

    StoreAddress address_;
    bool exists_ = false;
    sql::Database db_;
};

}  // namespace recount
