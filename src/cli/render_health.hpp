#pragma once

#include "cli/render.hpp"

namespace recount {

void render_status(JsonValue answer, Console& console);
void render_check(JsonValue answer, Console& console);
void render_doctor(JsonValue answer, Console& console);

/// What a check of a store or of its backup found.
void render_problems(JsonValue answer, Console& console);

}  // namespace recount
