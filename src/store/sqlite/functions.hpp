#pragma once

struct sqlite3;

namespace recount::sqlite {

/// Gives a connection the functions that the shared SQL calls. postgres/functions.sql has their twins.
void add_functions(sqlite3* connection);

}  // namespace recount::sqlite
