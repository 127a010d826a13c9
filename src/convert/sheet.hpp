#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/draft.hpp"
#include "convert/grid.hpp"

namespace recount {

/// Writes the cells of a spreadsheet or CSV file as the tables that a reader sees in them. Titles and notes
/// around a table become paragraphs, and empty rows and columns are left out. It holds a window of rows at a
/// time, so memory is bounded; a table that outgrows the window goes on under the same header.
class Sheet {
public:
    explicit Sheet(Draft& draft) : draft_(draft) {}

    /// The next row, as plain text. Pass empty rows too: they may part two tables.
    void row(std::span<const std::string> cells);
    /// A cell of plain text at a position counted from 0. Rows must not go back; columns may.
    void put(std::size_t row, std::size_t column, std::string_view text, CellSpan span = {});

    /// For formats that list these after the cells. A cell that has left the window stays as it was.
    void merge(std::size_t row, std::size_t column, CellSpan span);
    void link(std::size_t row, std::size_t column, std::string_view target);

    /// Writes what is left.
    void finish();

private:
    using Cells = std::span<Grid::Cell>;

    Grid::Cell* find(std::size_t row, std::size_t column);
    void sort();
    void write_window(bool is_last);
    void open_table(Cells cells);
    void continue_table(Cells cells);

    Draft& draft_;
    std::vector<Grid::Cell> window_;
    std::size_t window_bytes_ = 0;
    bool is_sorted_ = true;
    std::size_t next_row_ = 0;
    std::vector<Grid::Cell> header_;    ///< Of the table that the last window left open.
    std::vector<std::size_t> columns_;  ///< Those that it has shown so far.
};

}  // namespace recount
