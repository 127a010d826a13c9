#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/store.hpp"

namespace recount {

class KeywordIndex;
class StoreFiles;
class VectorIndex;

/// All that SQLite and PostgreSQL do in different ways. It has no state, and is for this layer alone.
class Engine {
public:
    virtual ~Engine() = default;

    /// Null where there is no store, unless it `creates` one.
    [[nodiscard]] virtual std::unique_ptr<sql::Driver> open(const StoreAddress& address,
                                                            bool creates) const = 0;
    /// Whether other hosts may be at work on it, and every statement is a round trip.
    [[nodiscard]] virtual bool is_server() const = 0;

    [[nodiscard]] virtual const KeywordIndex& keywords() const = 0;
    [[nodiscard]] virtual const VectorIndex& vectors() const = 0;
    [[nodiscard]] virtual std::shared_ptr<const StoreFiles> files(const StoreAddress& address) const = 0;

    /// 0 for a new catalog. It fails for another program's.
    [[nodiscard]] virtual std::size_t format(sql::Database& db) const = 0;
    /// Runs the steps from the one at `first` on, and records the new format.
    virtual void upgrade(sql::Database& db, std::span<const std::string_view> steps,
                         std::size_t first) const = 0;

    /// A lock on the whole store, which lasts as long as the result. It waits for its turn.
    [[nodiscard]] virtual std::shared_ptr<void> lock(const StoreAddress& address,
                                                     bool is_exclusive) const = 0;

    /// Each call of the result returns once the store may have changed, or after a few seconds.
    [[nodiscard]] virtual std::function<void()> watch(const StoreAddress& address) const = 0;

    /// The highest key that a table whose keys are never used again has given out.
    [[nodiscard]] virtual std::int64_t last_key(sql::Database& db, const std::string& table) const = 0;
    /// After a table was filled with rows that brought their keys.
    virtual void finish_table(sql::Database& db, const std::string& table, std::int64_t last_key) const = 0;

    [[nodiscard]] virtual std::uint64_t bytes(Store& store) const = 0;
    /// What the database itself can find wrong with its files.
    [[nodiscard]] virtual std::vector<std::string> damage(sql::Database& db) const = 0;
    virtual void drop_temporary_tables(sql::Database& db) const = 0;
    /// Lets the open transaction stay idle for any time.
    virtual void allow_pauses(sql::Database& db) const = 0;
    /// Removes as much as it can of what deleted rows left behind.
    virtual void scrub(Store& store) const = 0;
    virtual void sync_commits(sql::Database& db) const = 0;
};

[[nodiscard]] const Engine& engine_for(const StoreAddress& address);

}  // namespace recount
