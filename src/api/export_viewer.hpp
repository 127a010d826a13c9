#pragma once

#include "exports/folder.hpp"
#include "exports/skill_view.hpp"

namespace recount {

/// The web app's skill map as a site that needs no server.
void put_viewer(const SkillView& view, ExportFolder& folder);

}  // namespace recount
