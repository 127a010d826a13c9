#pragma once

#include "convert/html/hints.hpp"
#include "convert/html/measure.hpp"

namespace recount::html {

/// The element that holds the densest prose and all that continues it. `root` where there is no prose.
[[nodiscard]] const Node& find_article(const Node& root, const NodeMap<Measure>& measures,
                                       const NodeMap<Hint>& hints);

}  // namespace recount::html
