#include "api/export_viewer.hpp"

#include "api/skill_rows.hpp"
#include "web/files.hpp"

namespace recount {
namespace {

constexpr std::size_t quotes_per_skill = 12;

Json snapshot_of(const SkillView& view) {
    const auto skill_to_json = [&](const Skill& skill) {
        Json json = to_json(skill, view.skills());
        if (view.audience() == Audience::owner) {
            const Json evidence = Json::array_of(view.records(skill, quotes_per_skill),
                                                 [](const CitedRecord& record) { return to_json(record); });
            json.set("grounds", Json::object({{"reasons", skill.reasons}, {"evidence", evidence}}));
        }
        return json;
    };
    return Json::object({{"skills", Json::array_of(view.skills(), skill_to_json)}});
}

}  // namespace

void put_viewer(const SkillView& view, ExportFolder& folder) {
    for (const char* name : {"app.js", "app.css", "icon.svg", "licences.txt"}) {
        folder.put(name, find_web_file(name).value_or(WebFile{}).bytes);
    }
    // A script, because a page that was opened from a file may fetch nothing.
    folder.put("skills.js", "globalThis.recountSnapshot = " + snapshot_of(view).text() + ";\n");
    folder.put("index.html", viewer_page());
}

}  // namespace recount
