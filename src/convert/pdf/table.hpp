#pragma once

#include <optional>
#include <span>
#include <vector>

#include "convert/grid.hpp"
#include "convert/pdf/rules.hpp"
#include "convert/pdf/wording.hpp"

namespace recount::pdf {

/// Cells, and the counts that tell whether they really are a table.
struct Table {
    std::vector<Grid::Cell> texts;  ///< Row by row.
    std::size_t header_rows = 1;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t cells = 0;         ///< Those with text.
    std::size_t figures = 0;       ///< Cells that hold a number.
    std::size_t full_rows = 0;     ///< Those with text in two or more cells.
    std::size_t longest_cell = 0;  ///< In lines.
};

/// Arranges rows of text in cells. Rules decide where there are any, and alignment elsewhere.
[[nodiscard]] Table table_of(std::span<const Row> rows, Rules rules, const Vocabulary& vocabulary);

/// Gives the table the header of the one that the page before ended with, if it goes on from that without
/// one.
void inherit_header(Table& table, const Table& before);

void write_table(const Table& table, Draft& draft);

// The steps of `table_of`.

/// What one line of text puts in one cell.
struct Entry {
    Phrase text;
    std::size_t first = 0;  ///< The columns that it covers.
    std::size_t last = 0;
    bool is_figure = false;
};

struct TableLine {
    Box box;
    float baseline = 0;
    float size = 0;
    std::vector<Entry> entries;
};

struct TableColumns {
    std::vector<TableLine> lines;
    std::vector<float> edges;  ///< Between the columns.
    bool are_ruled = false;
};

/// A line of dashes is not kept as text, but added to `rules`.
[[nodiscard]] TableColumns find_columns(std::span<const Row> rows, Rules& rules);

struct TableRows {
    std::vector<std::size_t> of_line;
    /// For each row, the height of the rule that parts it from the row above, if one does.
    std::vector<std::optional<float>> rule_above;
    std::size_t header_count = 1;
};

[[nodiscard]] TableRows find_rows(const TableColumns& columns, const Rules& rules);

}  // namespace recount::pdf
