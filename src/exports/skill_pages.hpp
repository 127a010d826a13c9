#pragma once

#include "exports/document_pages.hpp"
#include "exports/skill_view.hpp"

namespace recount {

/// A page for each skill and each domain. Returns their index.
[[nodiscard]] Page put_skills(const SkillView& view, const DocumentPages& documents, Pages& pages);

}  // namespace recount
