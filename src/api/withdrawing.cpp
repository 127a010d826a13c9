#include <set>

#include "api/naming.hpp"
#include "api/operation.hpp"
#include "pipeline/facts.hpp"
#include "pipeline/reconcile.hpp"
#include "pipeline/scoring.hpp"
#include "pipeline/skills.hpp"
#include "store/withdrawal.hpp"

namespace recount {
namespace {

/// Leaves the facts of what was withdrawn right. Returns a row for each document.
std::vector<Json> set_withdrawn(const Call& call, bool withdraws, std::set<std::string>& changed) {
    Store& store = call.workspace.store();
    auto transaction = store.transaction();
    std::vector<Json> rows;
    for (const StoredDocument& stored : resolve_documents(store, call.arguments.texts("documents"))) {
        const Document& document = stored.document;
        const bool changes = stored.is_withdrawn != withdraws;
        if (changes) {
            (withdraws ? withdraw_document : restore_document)(store, stored.key);
            changed.insert(document.id);
        }
        rows.push_back(Json::object({{"id", document.id},
                                     {"source", document.source},
                                     {"state", find_document(store, document.id)->state_name()},
                                     {"changed", changes}}));
    }
    if (withdraws) {
        settle_facts(store, call.workspace.config());
        settle_skills(store, call.workspace.config());
    }
    transaction.commit();
    return rows;
}

Answer withdraw(const Call& call) {
    const bool undoes = call.arguments.flag("undo");
    std::set<std::string> changed;
    const std::vector<Json> rows = set_withdrawn(call, !undoes, changed);
    Summary summary;
    if (undoes) {
        Progress progress({}, call.observer.progress);
        ModelOptions nothing_to_spend{.max_tokens = 0};
        ModelRound round(call.workspace.config(), nothing_to_spend);
        for (const std::string& id : changed) {
            derive_facts(call.workspace.store(), call.workspace.config(), round, progress, summary, id);
            derive_skills(call.workspace.store(), call.workspace.config(), round, progress, summary, id);
        }
    }
    return {.json = Json::object(
                {{"documents", Json::array_of(rows, std::identity())}, {"notes", summary.notes}})};
}

}  // namespace

Operation withdraw_operation() {
    using enum Parameter::Type;
    return {"withdraw",
            "End the testimony of documents until their bytes change. Their history stays.",
            {{"documents", texts, "DOCUMENT", "IDs, paths or the keys of notes.",
              Parameter::Place::required_positional},
             {"undo", flag, "", "Make them testimony again."}},
            true,
            withdraw,
            Reach::served};
}

}  // namespace recount
