#pragma once

#include <cstdint>

#include "convert/html/selection.hpp"

namespace recount::html {

/// Bytes of text at or under a node, without white space.
struct Measure {
    std::int64_t text = 0;
    std::int64_t linked = 0;  ///< Of `text`, what is in links.
    std::int64_t prose = 0;   ///< In paragraphs long enough to be sentences, and in lists, tables and code.
    std::int64_t menu = 0;    ///< In blocks that are mostly links.
    std::int64_t links = 0;   ///< How many there are.
    /// Prose in the node and just below it. It peaks at the element that holds an article's paragraphs.
    std::int64_t density = 0;
};

/// Dropped nodes count as empty.
[[nodiscard]] NodeMap<Measure> measure(const Node& root, const NodeMap<bool>& dropped);

}  // namespace recount::html
