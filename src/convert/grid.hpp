#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "convert/draft.hpp"

namespace recount {

/// How many columns and rows a cell covers.
struct CellSpan {
    std::size_t columns = 1;
    std::size_t rows = 1;
};

/// A table with merged cells, of any format. Time, memory and output follow the cells that have text, not the
/// positions or spans that a source claims.
class Grid {
public:
    /// Starts the next row for `add`.
    void next_row();
    /// A cell at the row's next column that no cell from above covers, as HTML places them.
    void add(std::string markdown, CellSpan span = {});
    /// A cell at a position of the caller's, counted from 0, in any order.
    void put(std::size_t row, std::size_t column, std::string markdown, CellSpan span = {});

    /// How many of the first rows with text are the header: one unless set. Several are joined column by
    /// column, and none gives an empty header.
    void set_header_rows(std::size_t count) { header_rows_ = count; }

    [[nodiscard]] bool empty() const { return cells_.empty(); }

    /// Leaves out rows and columns in which no text starts. A short cell is repeated in each row that it
    /// covers, and in the header in each column, so that a row can be read alone. A large table that is
    /// nearly all gaps becomes one paragraph for each row.
    void write(Draft& draft) &&;

    struct Cell {
        std::size_t row = 0;
        std::size_t column = 0;
        CellSpan span;
        std::string markdown;
    };

private:
    std::vector<Cell> cells_;
    std::vector<std::size_t> free_from_;  ///< For each column, the first row that no earlier cell covers.
    std::size_t rows_ = 0;
    std::size_t column_ = 0;
    std::size_t header_rows_ = 1;
};

}  // namespace recount
