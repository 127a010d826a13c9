#include "pipeline/forgetting.hpp"

#include "pipeline/manifest.hpp"
#include "pipeline/reconcile.hpp"
#include "pipeline/scoring.hpp"
#include "store/erasure.hpp"
#include "store/scrubbing.hpp"
#include "store/store_lock.hpp"
#include "store/tombstones.hpp"

namespace recount {
namespace {

void finish(Store& store, const Config& config) {
    if (has_due_erasures(store)) {
        auto transaction = store.transaction();
        const ErasedFiles files = erase_buried(store, [&](std::span<const EntityId> entities) {
            settle_entities(store, config, entities);
            settle_skills(store, config);
        });
        // Before the commit, as nothing knows the paths afterwards.
        erase_from_manifests(config, files);
        // A run that was killed leaves the name of the skill that it was scoring.
        std::filesystem::remove(store.folder() / "graph-score-progress.json");
        transaction.commit();
    }
    if (is_scrub_due(store)) {
        scrub(store);
    }
}

}  // namespace

void forget(Store& store, const Config& config, std::span<const BuriedDocument> documents) {
    const StoreLock lock(store, StoreLock::Purpose::erasing);
    {
        auto transaction = store.transaction();
        for (const BuriedDocument& document : documents) {
            bury(store, document.id, document.source);
        }
        transaction.commit();
    }
    finish(store, config);
}

void resume_forgetting(Store& store, const Config& config) {
    if (has_due_erasures(store) || is_scrub_due(store)) {
        const StoreLock lock(store, StoreLock::Purpose::erasing);
        finish(store, config);
    }
}

}  // namespace recount
