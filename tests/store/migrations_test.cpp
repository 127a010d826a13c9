#include "store/migrations.hpp"

#include <array>

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "store/driver.hpp"
#include "store/sqlite/driver.hpp"

namespace recount {
namespace {

constexpr auto steps = std::to_array<std::string_view>({
    "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')",
    "ALTER TABLE notes ADD COLUMN size INTEGER; UPDATE notes SET size = length(text)",
    "DROP TABLE no_such_table",
});

TEST(Migrations, AnOlderCatalogGetsOnlyTheStepsThatItLacks) {
    sql::Database db(sqlite::connect(":memory:"));
    for (const std::size_t known : {1U, 2U, 2U}) {
        migrate(db, std::span(steps).first(known));
        EXPECT_EQ(db.integer("PRAGMA user_version"), static_cast<std::int64_t>(known));
    }
    EXPECT_EQ(db.text("SELECT group_concat(text || size) FROM notes"), "kept4");
}

TEST(Migrations, AStepThatFailsUndoesTheWholeUpgrade) {
    sql::Database db(sqlite::connect(":memory:"));
    migrate(db, std::span(steps).first(1));
    EXPECT_THROW(migrate(db, steps), Failure);
    EXPECT_EQ(db.integer("PRAGMA user_version"), 1);
    EXPECT_EQ(db.integer("SELECT count(*) FROM pragma_table_info('notes')"), 1);
}

}  // namespace
}  // namespace recount
