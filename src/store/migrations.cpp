#include "store/migrations.hpp"

#include <array>

#include <fmt/format.h>

#include "base/error.hpp"
#include "store/engine.hpp"

namespace recount {
namespace {

// clang-format off
constexpr char format_1[] = {
#embed "src/store/migrations/001_catalog.sql" suffix(,)
#embed "src/store/migrations/001_indexes.sql" suffix(,)
#embed "src/store/migrations/001_claims.sql" suffix(,)
#embed "src/store/migrations/001_entities.sql" suffix(,)
#embed "src/store/migrations/001_facts.sql" suffix(,)
#embed "src/store/migrations/001_interpretations.sql" suffix(,)
#embed "src/store/migrations/001_skills.sql" suffix(,)
#embed "src/store/migrations/001_lifecycle.sql" suffix(,)
    0};

constexpr char format_2[] = {
#embed "src/store/migrations/002_metadata.sql" suffix(,)
#embed "src/store/migrations/002_media.sql" suffix(,)
#embed "src/store/migrations/002_vision.sql" suffix(,)
#embed "src/store/migrations/002_workers.sql" suffix(,)
    0};
// clang-format on

std::size_t format_of(sql::Database& db, std::size_t newest) {
    const std::size_t format = db.engine().format(db);
    if (format > newest) {
        fail(ErrorCode::store,
             fmt::format("This store is from a newer release of Recount: it has format {}, and this release "
                         "reads up to format {}.",
                         format, newest),
             "Upgrade Recount. The store was not changed.");
    }
    return format;
}

std::size_t format_in_snapshot(sql::Database& db, std::size_t newest) {
    const sql::Transaction snapshot(db, sql::Transaction::Kind::read);
    return format_of(db, newest);
}

}  // namespace

std::span<const std::string_view> migration_steps() {
    static constexpr auto steps = std::to_array<std::string_view>({format_1, format_2});
    return steps;
}

void migrate(sql::Database& db, std::span<const std::string_view> steps) {
    const std::size_t found = format_in_snapshot(db, steps.size());
    if (found == steps.size()) {
        return;
    }
    Result<void> done = attempt([&] {
        sql::Transaction transaction(db, sql::Transaction::Kind::write);
        // Asked again, since another process may have migrated while this one waited.
        db.engine().upgrade(db, steps, format_of(db, steps.size()));
        transaction.commit();
    });
    if (!done && found > 0) {  // Else it would be a riddle why a search writes.
        done.error().problem.insert(0, "This store is from an older release, and must be upgraded first. ");
    }
    require(done);
}

}  // namespace recount
