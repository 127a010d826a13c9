#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "convert/grid.hpp"

/// Finds the tables among a sheet's cells, which are sorted by row and column and all have text.
namespace recount::sheet_layout {

using Cells = std::span<Grid::Cell>;

[[nodiscard]] std::vector<Cells> rows_of(Cells cells);
/// In order, each once.
[[nodiscard]] std::vector<std::size_t> columns_of(Cells cells);

/// Stretches of rows, each a table with the titles above it, or notes alone. An empty row parts two only if
/// what follows does not read as more of the same table.
[[nodiscard]] std::vector<Cells> split_down(Cells cells);

/// How many of the cells belong to a table on the left of another. It moves them to the front.
[[nodiscard]] std::size_t split_across(Cells cells);

/// How many of the cells come before the header: all, if they are no table.
[[nodiscard]] std::size_t title_size(Cells cells);

/// Merged cells over columns with labels of their own make a header of several rows.
[[nodiscard]] std::size_t header_rows(Cells table);

}  // namespace recount::sheet_layout
