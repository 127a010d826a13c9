#include "store/curation.hpp"

#include "base/text.hpp"

namespace recount {
namespace {

void apply(const CurationStep& step, Curation& curation) {
    switch (step.action) {
        case CurationAction::hide:
            curation.hidden.insert(step.skill);
            break;
        case CurationAction::unhide:
            curation.hidden.erase(step.skill);
            break;
        case CurationAction::rename:
            curation.names[step.skill] = step.value;
            break;
        case CurationAction::merge:
            // Undoing an unmerge can bring back a merge that would close a circle.
            if (curation.root_of(step.value) != curation.root_of(step.skill)) {
                curation.merges[step.skill] = step.value;
            }
            break;
        case CurationAction::unmerge:
            curation.merges.erase(step.skill);
            break;
        case CurationAction::lock:
            curation.locks[step.skill] = static_cast<int>(parse_integer(step.value).value_or(0));
            break;
        case CurationAction::unlock:
            curation.locks.erase(step.skill);
            break;
        case CurationAction::undo:
            break;
    }
}

}  // namespace

std::string Curation::root_of(std::string key) const {
    for (auto merge = merges.find(key); merge != merges.end(); merge = merges.find(key)) {
        key = merge->second;
    }
    return key;
}

Curation load_curation(Store& store) {
    Curation curation;
    for (const sql::Row row :
         store.db().query("SELECT id, action, skill, value FROM curation WHERE action != 'undo'"
                          " AND id NOT IN (SELECT leading_integer(value) FROM curation WHERE action = "
                          "'undo') ORDER BY id")) {
        curation.steps.push_back(
            {.number = row.integer(0),
             .action = from_name<CurationAction>(row.view(1)).value_or(CurationAction::undo),
             .skill = row.text(2),
             .value = row.text(3)});
        apply(curation.steps.back(), curation);
    }
    return curation;
}

void add_curation(Store& store, const CurationStep& step) {
    store.db().run("INSERT INTO curation (action, skill, value, recorded) VALUES (?, ?, ?, ?)",
                   {name_of(step.action), step.skill, step.value, Time::now().unix_ms});
}

}  // namespace recount
