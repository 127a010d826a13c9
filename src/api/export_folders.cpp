#include "api/export_folders.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "api/export_collection.hpp"
#include "api/export_viewer.hpp"
#include "api/skill_rows.hpp"
#include "exports/site.hpp"
#include "exports/skill_texts.hpp"
#include "pipeline/data_files.hpp"
#include "store/absence.hpp"
#include "store/exported.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

struct SkillFile {
    std::string_view format;
    const char* name;
};

constexpr auto skill_files =
    std::to_array<SkillFile>({{"json", "skills.json"}, {"mermaid", "skills.mmd"}, {"markdown", "skills.md"}});

struct KeptFresh {
    std::string_view setting;
    std::string_view kind;
    Audience audience = Audience::owner;
};

constexpr auto kept_fresh = std::to_array<KeptFresh>({
    {"export.tree", "tree"},
    {"export.obsidian", "obsidian"},
    {"export.skills", "skills"},
    {"export.viewer", "viewer"},
    {"export.public_obsidian", "obsidian", Audience::everyone},
    {"export.public_skills", "skills", Audience::everyone},
    {"export.public_viewer", "viewer", Audience::everyone},
});

void put_files(Store& store, const SkillView& view, const FolderRequest& request, ExportFolder& folder) {
    if (request.kind == "viewer") {
        put_viewer(view, folder);
        return;
    }
    if (request.kind != "skills") {
        put_site(store, view, request.kind == "obsidian" ? LinkStyle::obsidian : LinkStyle::commonmark,
                 folder);
        return;
    }
    for (const auto& [format, name] : skill_files) {
        // A format from an earlier run is neither lost nor left to show a skill that has since been hidden.
        if (request.format.empty() || request.format == format || folder.had(name)) {
            folder.put(name, skills_in(format, view));
        }
    }
}

/// A relative path would make another export in each folder that a command is run from.
fs::path folder_in(std::string_view setting, const std::string& value) {
    if (value.starts_with("~/")) {
        return fs::path(environment("HOME")) / value.substr(2);
    }
    if (!value.starts_with('/')) {
        fail(ErrorCode::usage, fmt::format("{} must start with / or ~/, and is \"{}\".", setting, value));
    }
    return value;
}

}  // namespace

std::vector<std::string> unattended_exports(Workspace& workspace) {
    std::vector<std::string> folders = exported_folders(workspace.store());
    std::erase_if(folders, [&](const std::string& folder) {
        std::error_code missing;
        return !fs::is_directory(folder, missing) ||
               std::ranges::any_of(kept_fresh, [&](const KeptFresh& one) {
                   const auto named = attempt(
                       [&] { return folder_in(one.setting, workspace.settings().text(one.setting)); });
                   return named && fs::equivalent(*named, folder, missing);
               });
    });
    return folders;
}

SkillView view_of_skills(Workspace& workspace, Audience audience) {
    return {workspace.store(), load_taxonomy(workspace.config()), audience};
}

std::string skills_in(std::string_view format, const SkillView& view) {
    if (format != "json") {
        return format == "mermaid" ? skills_as_mermaid(view) : skills_as_markdown(view);
    }
    const auto row = [&](const Skill& skill) { return to_json(skill, view.skills()); };
    return Json::object({{"skills", Json::array_of(view.skills(), row)}}).text() + '\n';
}

Json export_folder(Workspace& workspace, const FolderRequest& request, bool& is_whole) {
    Store& store = workspace.store();
    require_store(store);  // Else a slip in --store would empty the folder.
    ExportFolder folder(store, request.folder, request.kind, request.audience);
    const auto snapshot = store.snapshot();
    const SkillView view = view_of_skills(workspace, request.audience);
    put_files(store, view, request, folder);
    const ExportReport report = folder.finish();
    is_whole = report.left_alone.empty();
    const auto left_to_json = [](const LeftAlone& file) {
        return Json::object({{"path", file.path}, {"reason", file.reason}});
    };
    return Json::object({{"kind", request.kind},
                         {"folder", folder.path()},
                         {"public", request.audience == Audience::everyone},
                         {"written", report.written},
                         {"unchanged", report.unchanged},
                         {"removed", report.removed},
                         {"left_alone", Json::array_of(report.left_alone, left_to_json)},
                         {"notes", view.notes()}});
}

bool refresh_exports(Workspace& workspace, const ProgressObserver& observer, Json& answer) {
    std::vector<Json> reports;
    bool succeeded = true;
    for (const auto& [setting, kind, audience] : kept_fresh) {
        const std::string& value = workspace.settings().text(setting);
        if (value.empty() || !workspace.store().exists()) {
            continue;
        }
        const Result<Json> report = attempt([&] {
            bool is_whole = true;
            return export_folder(workspace,
                                 {.kind = kind, .folder = folder_in(setting, value), .audience = audience},
                                 is_whole);
        });
        succeeded = succeeded && report;
        reports.push_back(
            report ? *report
                   : Json::object({{"kind", kind}, {"folder", value}, {"error", report.error().message()}}));
    }
    if (std::optional<Json> report = refresh_collection(workspace, observer, succeeded)) {
        reports.push_back(std::move(*report));
    }
    if (!reports.empty()) {
        answer.set("exports", Json::array_of(reports, std::identity()));
    }
    return succeeded;
}

}  // namespace recount
