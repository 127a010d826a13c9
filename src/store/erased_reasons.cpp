#include "store/erased_reasons.hpp"

#include <algorithm>
#include <map>

#include "base/json_output.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// Whether each is gone, by public ID.
using Touched = std::map<std::string, bool, std::less<>>;

void erase_from_mentions(sql::Database& db, const Touched& touched) {
    std::map<std::int64_t, bool> names_one_gone;
    for (const sql::Row row : db.scan("SELECT id, nominees FROM mentions WHERE nominees != ''")) {
        for (const std::string_view word : split(row.view(1), ' ')) {
            if (const auto found = touched.find(word); found != touched.end()) {
                names_one_gone[row.integer(0)] |= found->second;
            }
        }
    }
    for (const auto& [mention, is_gone] : names_one_gone) {
        db.run("UPDATE mentions SET reason = '' WHERE id = ? AND maker = 'model'", {mention});
        db.run("UPDATE mentions SET nominees = '' WHERE id = ? AND ? = 1", {mention, is_gone});
    }
}

bool names_any(JsonValue value, const Touched& touched) {
    return touched.contains(value.text()) ||
           std::ranges::any_of(value.items(), [&](JsonValue item) { return names_any(item, touched); }) ||
           std::ranges::any_of(value.members(),
                               [&](const auto& member) { return names_any(member.second, touched); });
}

Json without_reason(JsonValue item) {
    Json kept = Json::object();
    for (const auto& [name, value] : item.members()) {
        kept.set(name, name == "reason" ? Json("") : Json::raw(value.dump()));
    }
    return kept;
}

Json without_reasons(JsonValue interpretation) {
    Json kept = Json::object();
    for (const auto& [name, value] : interpretation.members()) {
        if (name == "verdicts" || name == "referents") {
            kept.set(name, Json::array_of(value.items(), without_reason));
        } else {
            kept.set(name, name == "refusals" ? Json::array() : Json::raw(value.dump()));
        }
    }
    return kept;
}

void erase_from_interpretations(sql::Database& db, const Touched& touched) {
    JsonParser parser;
    std::map<std::int64_t, Json> changed;
    for (const sql::Row row : db.query(
             R"(SELECT id, result, id IN (SELECT u.interpretation FROM neighbouring_evidence v
                                          JOIN interpreted u ON u.occurrence = v.occurrence) FROM interpretations)")) {
        const JsonValue result = parser.parse(row.view(1)).value_or(JsonValue());
        if (row.integer(2) != 0 || names_any(result["referents"], touched)) {
            changed.emplace(row.integer(0), without_reasons(result));
        }
    }
    for (const auto& [id, result] : changed) {
        db.run("UPDATE interpretations SET result = ? WHERE id = ?", {result.text(), id});
    }
}

}  // namespace

void erase_models_reasons(Store& store) {
    Touched touched;
    for (const sql::Row row : store.db().query("SELECT public_id, is_gone FROM touched_names")) {
        touched.emplace(row.text(0), row.integer(1) != 0);
    }
    erase_from_mentions(store.db(), touched);
    erase_from_interpretations(store.db(), touched);
}

}  // namespace recount
