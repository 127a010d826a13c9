#pragma once

#include "cli/render.hpp"

namespace recount {

void render_copied(JsonValue answer, Console& console);
void render_backed_up(JsonValue answer, Console& console);
void render_file(JsonValue answer, Console& console);

}  // namespace recount
