#pragma once

#include "exports/pages.hpp"
#include "exports/skill_view.hpp"

namespace recount {

/// The store as linked pages: documents with their indexes, entities and skills. For everyone, only skills.
void put_site(Store& store, const SkillView& skills, LinkStyle style, ExportFolder& folder);

}  // namespace recount
