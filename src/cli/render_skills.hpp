#pragma once

#include "cli/render.hpp"

namespace recount {

void render_skills(JsonValue answer, Console& console);
void render_skill_reasons(JsonValue answer, Console& console);
void render_scored(JsonValue answer, Console& console);
void render_curated(JsonValue answer, Console& console);

}  // namespace recount
