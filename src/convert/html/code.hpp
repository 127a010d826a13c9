#pragma once

#include <string>

#include "convert/html/selection.hpp"

namespace recount::html {

/// The lines of a `pre` element.
[[nodiscard]] std::string code_text(const Node& pre, const NodeMap<bool>& dropped);

/// The language that highlighters note on a `pre` element, its `code` or its wrappers; empty without one.
[[nodiscard]] std::string code_language(const Node& pre);

}  // namespace recount::html
