#pragma once

#include <memory>
#include <string>

#include "store/sql.hpp"

struct sqlite3;

namespace recount::sqlite {

[[nodiscard]] std::unique_ptr<sql::Driver> connect(std::string path);

/// `db` must be one of ours.
[[nodiscard]] sqlite3* handle_of(sql::Database& db);

}  // namespace recount::sqlite
