#pragma once

#include "cli/render.hpp"

namespace recount {

void render_withdrawn(JsonValue answer, Console& console);
void render_forgotten(JsonValue answer, Console& console);

}  // namespace recount
