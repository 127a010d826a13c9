#pragma once

#include "cli/render.hpp"

namespace recount {

void render_facets(JsonValue answer, Console& console);
/// The filters that `--auto-filter` took from a query, if it was given.
void render_auto_filters(JsonValue answer, Terminal& out);
void render_pending_fields(JsonValue answer, Console& console);

}  // namespace recount
