#include "api/skill_rows.hpp"

#include <algorithm>

#include "api/rows.hpp"

namespace recount {

Json to_json(const Skill& skill, std::span<const Skill> shown) {
    Json related = Json::array();
    for (const std::string& key : skill.related) {
        if (const auto other = std::ranges::find(shown, key, &Skill::key); other != shown.end()) {
            related.push(Json::object({{"id", other->id}, {"name", other->name}}));
        }
    }
    return Json::object({{"id", skill.id},
                         {"name", skill.name},
                         {"domain", skill.domain},
                         {"level", skill.level},
                         {"level_name", level_names.at(static_cast<std::size_t>(skill.level))},
                         {"confidence", skill.confidence},
                         {"freshness", skill.freshness(Time::now())},
                         {"first_seen", skill.first_seen},
                         {"last_seen", skill.last_seen},
                         {"evidence", skill.evidence},
                         {"documents", skill.documents},
                         {"centrality", skill.centrality},
                         {"related", related},
                         {"hidden", skill.is_hidden},
                         {"locked", skill.is_locked},
                         {"backend", skill.is_by_model ? "model" : "rules"}});
}

Json to_json(const CitedRecord& record) {
    const Passage& passage = record.passage;
    Json json = Json::object({{"type", name_of(record.type)},
                              {"candidate", record.candidate},
                              {"confidence", record.confidence},
                              {"time", record.time},
                              {"quote", record.quote},
                              {"start", record.span.start},
                              {"end", record.span.end},
                              {"document", passage.document},
                              {"passage", passage.id},
                              {"source", passage.source},
                              {"title", passage.title},
                              {"backend", record.is_by_model ? "model" : "rules"}});
    add_location(json, passage.location);
    return json;
}

std::vector<Skill> visible_skills(std::vector<Skill> skills) {
    std::erase_if(skills, [](const Skill& skill) { return skill.is_hidden || skill.level == 0; });
    return skills;
}

}  // namespace recount
