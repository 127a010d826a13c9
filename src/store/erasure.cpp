#include "store/erasure.hpp"

#include "base/stop.hpp"
#include "base/text.hpp"
#include "store/embedding_plan.hpp"
#include "store/engine.hpp"
#include "store/erased_reasons.hpp"
#include "store/name_index.hpp"
#include "store/parts.hpp"
#include "store/pictures.hpp"
#include "store/scrubbing.hpp"
#include "store/skill_evidence.hpp"
#include "store/tombstones.hpp"

namespace recount {
namespace {

constexpr std::string_view count_property = "erasures";

// clang-format off
constexpr char erase_rows[] = {
#embed "src/store/erasure/1_documents.sql" suffix(,)
#embed "src/store/erasure/2_entities.sql" suffix(,)
#embed "src/store/erasure/3_facts.sql" suffix(,)
    0};
constexpr char tidy_up[] = {
#embed "src/store/erasure/4_after.sql" suffix(,)
    0};
// clang-format on

std::vector<std::string> texts_of(Store& store, std::string_view query) {
    std::vector<std::string> texts;
    for (const sql::Row row : store.db().query(query)) {
        texts.push_back(row.text(0));
    }
    return texts;
}

std::vector<BuriedDocument> list_buried(Store& store) {
    std::vector<BuriedDocument> documents;
    for (const sql::Row row :
         store.db().query("SELECT public_id, source, family FROM documents WHERE id IN due_erasures")) {
        documents.push_back({.id = row.text(0), .source = row.text(1), .family = row.text(2)});
    }
    return documents;
}

/// Returns each picture as its document's ID with the picture's source.
std::vector<BuriedDocument> bury_pictures(Store& store, std::span<const BuriedDocument> documents) {
    std::vector<BuriedDocument> pictures;
    for (const BuriedDocument& document : documents) {
        for (const KeptPicture& picture : remove_pictures(store, document.id)) {
            bury_picture(store, document.id, picture.source, picture.hash);
            pictures.push_back({.id = document.id, .source = picture.source});
        }
    }
    return pictures;
}

/// Also those that nothing has needed for a while, such as the kept copy of a file that is gone.
void remove_unused_objects(Store& store) {
    store.db().script(R"(
        WITH RECURSIVE lists (rest) AS (
            SELECT CASE WHEN length(pieces) = 0 THEN hash ELSE pieces END FROM (
                SELECT hash, pieces FROM versions UNION ALL SELECT hash, pieces FROM pictures
                UNION ALL SELECT hash, pieces FROM materials WHERE pieces IS NOT NULL) AS originals
            UNION ALL SELECT substr(rest, 33) FROM lists WHERE length(rest) > 32)
        DELETE FROM objects WHERE id NOT IN (SELECT markdown FROM parts)
            AND hash NOT IN (SELECT substr(rest, 1, 32) FROM lists))");
}

}  // namespace

bool has_due_erasures(Store& store) {
    return store.db().integer("SELECT 1 FROM due_erasures LIMIT 1") != 0;
}

std::int64_t count_erasures(Store& store) {
    return parse_integer(store.property(count_property)).value_or(0);
}

ErasedFiles erase_buried(Store& store, const Settling& settle) {
    const std::vector<BuriedDocument> documents = list_buried(store);
    const std::vector<BuriedDocument> pictures = bury_pictures(store, documents);
    for (const PartId part : store.db().ids<PartId>("SELECT id FROM parts WHERE document IN due_erasures")) {
        remove_skill_records(store, part);
    }
    store.db().script(std::data(erase_rows));
    erase_models_reasons(store);
    throw_if_stopped();
    ErasedFiles files =
        erase_files(store, documents, pictures, texts_of(store, "SELECT name FROM gone_speakers"));
    settle(store.db().ids<EntityId>("SELECT DISTINCT heir FROM orphans ORDER BY heir"));
    sweep(store);
    thin_embedding_jobs(store);
    store.db().script(std::data(tidy_up));
    store.db().engine().drop_temporary_tables(store.db());
    remove_unused_objects(store);
    // An index that deletes by key alone keeps the terms.
    rebuild_names(store);
    store.set_property(count_property, std::to_string(count_erasures(store) + 1));
    set_scrub_due(store);
    return files;
}

}  // namespace recount
