#pragma once

#include "cli/render.hpp"

namespace recount {

/// One line: its statement, when it held, its support and its ID.
void render_fact(JsonValue fact, Terminal& out);

void render_facts(JsonValue answer, Console& console);
void render_why(JsonValue answer, Console& console);
void render_changes(JsonValue answer, Console& console);
void render_context(JsonValue answer, Console& console);
void render_graph(JsonValue answer, Console& console);
void render_predicates(JsonValue answer, Console& console);
void render_rebuilt(JsonValue answer, Console& console);

}  // namespace recount
