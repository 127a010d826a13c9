#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "store/sql.hpp"

struct sqlite3;

namespace recount::sqlite {

[[nodiscard]] std::unique_ptr<sql::Driver> connect(const std::string& path);
/// To one in WAL mode that exists. Where it or its folder may not be written, it is only read.
[[nodiscard]] std::unique_ptr<sql::Driver> connect_to_catalog(const std::filesystem::path& path);

/// `db` must be one of ours.
[[nodiscard]] sqlite3* handle_of(sql::Database& db);

/// Inside a transaction, `write` waits for the commit or for `catch_up`, and a rollback drops it. It holds
/// about `bytes` meanwhile; once the waiting writes hold much, they all run.
void defer(sql::Database& db, std::size_t bytes, std::function<void()> write);
void catch_up(sql::Database& db);

}  // namespace recount::sqlite
