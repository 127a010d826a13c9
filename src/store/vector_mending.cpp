#include "store/vector_mending.hpp"

#include "base/stop.hpp"
#include "store/copying.hpp"
#include "store/embedding_plan.hpp"
#include "store/engine.hpp"
#include "store/indexes.hpp"
#include "store/vector_index.hpp"

namespace recount {
namespace {

/// Meanwhile the sound vectors wait in their table under the negative key, as they may not fit in memory.
void index_again(Store& store, GenerationId generation, std::size_t dimensions) {
    sql::Database& db = store.db();
    const GenerationId aside{-generation.value};
    db.run("UPDATE vectors SET generation = ? WHERE generation = ? AND length(bytes) = ?",
           {aside, generation, dimensions});
    db.engine().vectors().drop(db, generation);
    db.engine().vectors().create(db, generation, dimensions,
                                 [&] { copy_vectors(store, aside, store, generation, throw_if_stopped); });
    db.run("DELETE FROM vectors WHERE generation = ?", {aside});
}

}  // namespace

void mend_vectors(Store& store) {
    // A graph takes long to build, so a sound one stays.
    const bool is_damaged = !check_vector_index(store).empty();
    if (is_damaged) {
        store.db().run("DELETE FROM vectors WHERE generation NOT IN (SELECT id FROM generations)");
    }
    for (const sql::Row row :
         store.db().query("SELECT id, dimensions, corpus FROM generations WHERE dimensions > 0")) {
        if (is_damaged) {
            index_again(store, row.id<GenerationId>(0), row.size(1));
        }
        plan_lost_vectors(store, row.id<GenerationId>(0), static_cast<Corpus>(row.integer(2)));
    }
}

}  // namespace recount
