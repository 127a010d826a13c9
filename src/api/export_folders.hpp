#pragma once

#include <filesystem>
#include <string_view>

#include "api/workspace.hpp"
#include "base/json_output.hpp"
#include "exports/skill_view.hpp"
#include "pipeline/progress.hpp"

namespace recount {

struct FolderRequest {
    std::string_view kind;  ///< "tree", "obsidian", "viewer" or "skills".
    std::filesystem::path folder;
    Audience audience = Audience::owner;
    std::string_view format;  ///< Of skills; empty for all.
};

/// Brings the folder up to date. `is_whole` becomes false if a file had to be left alone.
[[nodiscard]] Json export_folder(Workspace& workspace, const FolderRequest& request, bool& is_whole);

/// Brings up to date the folders and the collection that the settings name, and adds them to `answer` as
/// `exports`. One that fails has an `error` there, and makes the result false.
bool refresh_exports(Workspace& workspace, const ProgressObserver& observer, Json& answer);

/// The folders that were exported to and are still there, apart from those that the settings keep fresh.
[[nodiscard]] std::vector<std::string> unattended_exports(Workspace& workspace);

[[nodiscard]] SkillView view_of_skills(Workspace& workspace, Audience audience);
/// `format` is "json", "mermaid" or "markdown".
[[nodiscard]] std::string skills_in(std::string_view format, const SkillView& view);

}  // namespace recount
