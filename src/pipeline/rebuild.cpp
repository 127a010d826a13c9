#include "pipeline/rebuild.hpp"

#include "pipeline/data_files.hpp"
#include "pipeline/profiles.hpp"
#include "pipeline/reconcile.hpp"
#include "pipeline/scoring.hpp"
#include "store/beliefs.hpp"
#include "store/keyword_index.hpp"
#include "store/skill_evidence.hpp"
#include "store/vector_mending.hpp"

namespace recount {

std::int64_t rebuild(Store& store, const Config& config) {
    auto transaction = store.transaction();
    rebuild_keyword_index(store);
    mend_vectors(store);
    rebuild_entities(store);
    distrust_facts(store);
    const std::int64_t before = count_beliefs(store);
    refile_all(store, load_predicates(config));
    settle_facts(store, config);
    const std::int64_t changed = count_beliefs(store) - before;
    distrust_skills(store);
    settle_skills(store, config);
    transaction.commit();
    return changed;
}

}  // namespace recount
