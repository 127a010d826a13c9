#pragma once

#include "cli/render.hpp"

namespace recount {

/// Says why there is nothing, or that there is more.
void render_end(JsonValue answer, Console& console, std::string_view nothing);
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
