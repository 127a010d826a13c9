#pragma once

#include "cli/render.hpp"

namespace recount {

void render_withdrawn(JsonValue answer, Console& console);

}  // namespace recount
