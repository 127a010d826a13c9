#pragma once

#include "cli/render.hpp"

namespace recount {

void render_entities(JsonValue answer, Console& console);
void render_entity(JsonValue entity, Console& console);
/// Of `merge` and `unmerge`.
void render_redirect(JsonValue answer, Console& console);
void render_review(JsonValue answer, Console& console);

}  // namespace recount
