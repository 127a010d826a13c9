#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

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

    Store(std::filesystem::path folder, Mode mode);

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] bool exists() const { return exists_; }

    /// Makes the operations that follow see one state of the store, for as long as the result lives.
    [[nodiscard]] sql::Transaction snapshot() { return {db_, sql::Transaction::Kind::read}; }
    /// Makes the operations that follow one transaction.
    [[nodiscard]] sql::Transaction transaction() { return {db_, sql::Transaction::Kind::write}; }

    /// A named value of the whole store; empty if it was never set.
    [[nodiscard]] std::string property(std::string_view name);
    void set_property(std::string_view name, std::string_view value);

    /// For this layer alone.
    [[nodiscard]] sql::Database& db() { return db_; }

private:
    std::filesystem::path folder_;
    bool exists_;
    sql::Database db_;
};

}  // namespace recount
