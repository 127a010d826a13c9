#pragma once

#include "convert/draft.hpp"
#include "convert/html/selection.hpp"

namespace recount::html {

/// Writes the selected nodes as Markdown.
void render(const Selection& selection, Draft& draft);

}  // namespace recount::html
