#pragma once

#include <vector>

#include "convert/grid.hpp"
#include "convert/html/selection.hpp"

namespace recount::html {

/// A table's own rows and cells, without those of tables inside it.
struct Table {
    std::vector<std::vector<const Node*>> rows;
    std::vector<const Node*> outside;  ///< The caption, and whatever else stands in no cell.

    [[nodiscard]] static Table read(const Node& table, const NodeMap<bool>& dropped);

    /// Whether it only arranges a page, so that its cells are better read as blocks.
    [[nodiscard]] bool is_layout(const Node& table) const;
    /// As `Grid::set_header_rows` counts them.
    [[nodiscard]] std::size_t header_rows() const;
};

[[nodiscard]] CellSpan span_of(const Node& cell);

}  // namespace recount::html
