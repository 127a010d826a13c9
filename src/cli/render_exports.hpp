#pragma once

#include "cli/render.hpp"

namespace recount {

void render_exported(JsonValue answer, Console& console);
/// The `exports` of any answer: the folders that were kept fresh. It is silent about those with no news.
void render_refreshed(JsonValue answer, Console& console);

}  // namespace recount
