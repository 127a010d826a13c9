#include "convert/sheet_layout.hpp"

#include <algorithm>
#include <string_view>

#include "base/text.hpp"

namespace recount::sheet_layout {
namespace {

using Cell = Grid::Cell;

constexpr std::size_t max_title_rows = 30;
constexpr std::size_t max_header_rows = 4;
constexpr std::size_t sample_rows = 200;
constexpr std::size_t prose_bytes = 60;

/// A number, amount, date or time, rather than a label.
bool is_figure(const Cell& cell) {
    return std::ranges::any_of(cell.markdown, is_digit) &&
           std::ranges::none_of(cell.markdown, is_ascii_letter) && cell.markdown.size() < 32;
}

bool has_figure(Cells row) {
    return std::ranges::any_of(row, is_figure);
}

bool has_column(Cells row, std::size_t column) {
    return std::ranges::binary_search(row, column, {}, &Cell::column);
}

bool is_within(Cells row, Cells header) {
    const std::size_t end = header.back().column + header.back().span.columns;
    // One column to the left may hold labels under an empty corner.
    return row.front().column + 1 >= header.front().column && row.back().column < end;
}

/// Whether a row after a gap is the header of a new table. `below` is the row right under it, if any.
bool starts_table(Cells row, Cells below, Cells header, Cells above, bool is_far) {
    if (!is_within(row, header)) {
        return !has_figure(row) || row.front().column > header.back().column ||
               row.back().column < header.front().column || (is_far && !below.empty());
    }
    if (has_figure(row) || below.empty()) {
        return false;
    }
    const auto labels_figure = [&](const Cell& cell) {
        return is_figure(cell) && has_column(row, cell.column);
    };
    const bool has_body = above.data() != header.data();
    return (has_body &&
            (std::ranges::any_of(below, labels_figure) || std::ranges::any_of(above, labels_figure))) ||
           (is_far && !std::ranges::equal(row, header, {}, &Cell::column, &Cell::column));
}

std::size_t covered_columns(Cells row) {
    std::size_t count = 0;
    for (const Cell& cell : row) {
        count += row.size() == 1 ? 1 : cell.span.columns;
    }
    return count;
}

/// A column of short values is a table; one of sentences is text.
bool is_list(Cells cells) {
    std::size_t bytes = 0;
    for (const Cell& cell : cells) {
        bytes += cell.markdown.size();
    }
    return cells.size() > 1 && bytes < prose_bytes * cells.size() && columns_of(cells).size() == 1;
}

/// What the cells on one side of an empty column look like.
struct Side {
    std::size_t wide_rows = 0;
    std::size_t labelled_rows = 0;
    Cells header;

    void add(Cells row) {
        if (row.size() > 1) {
            header = wide_rows++ == 0 ? row : header;
            labelled_rows += is_figure(row.front()) ? 0 : 1;
        }
    }
};

/// An empty column is often only a spacer, so the right side must stand on its own and differ from the left.
bool parts_tables(std::span<const Cells> rows, std::size_t column) {
    Side left;
    Side right;
    for (const Cells row : rows) {
        const auto cut = std::ranges::lower_bound(row, column, {}, &Cell::column);
        if (cut != row.begin() && (cut - 1)->column + (cut - 1)->span.columns > column && row.size() > 1) {
            return false;
        }
        left.add({row.begin(), cut});
        right.add({cut, row.end()});
    }
    if (left.wide_rows < 2 || right.wide_rows < 2 || has_figure(right.header)) {
        return false;
    }
    const bool is_level = left.header.front().row == right.header.front().row;
    return !is_level || (left.wide_rows != right.wide_rows && right.labelled_rows == right.wide_rows);
}

}  // namespace

std::vector<Cells> rows_of(Cells cells) {
    std::vector<Cells> rows;
    for (std::size_t start = 0, end = 0; start < cells.size(); start = end) {
        while (end < cells.size() && cells[end].row == cells[start].row) {
            ++end;
        }
        rows.push_back(cells.subspan(start, end - start));
    }
    return rows;
}

std::vector<std::size_t> columns_of(Cells cells) {
    std::vector<std::size_t> columns;
    std::size_t sorted = 0;
    const auto tidy = [&] {
        std::ranges::sort(columns);
        columns.erase(std::ranges::unique(columns).begin(), columns.end());
        sorted = columns.size();
    };
    for (const Cell& cell : cells) {
        if (!std::ranges::binary_search(std::span(columns).first(sorted), cell.column)) {
            columns.push_back(cell.column);
        }
        if (columns.size() > 2 * sorted) {
            tidy();
        }
    }
    tidy();
    return columns;
}

std::vector<Cells> split_down(Cells cells) {
    const std::vector<Cells> rows = rows_of(cells);
    std::vector<Cells> stretches;
    auto start = cells.begin();
    auto gap = cells.end();  // The first gap since the last row with several cells.
    Cells header;
    Cells above;
    std::size_t bottom = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Cells row = rows[i];
        const std::size_t number = row.front().row;
        gap = gap == cells.end() && !header.empty() && number > bottom ? row.begin() : gap;
        for (const Cell& cell : row) {
            bottom = std::max(bottom, number + cell.span.rows);
        }
        if (row.size() == 1) {
            continue;
        }
        const Cells below = i + 1 < rows.size() && rows[i + 1].front().row <= bottom ? rows[i + 1] : Cells();
        if (gap != cells.end() && starts_table(row, below, header, above, number > above.front().row + 2)) {
            stretches.emplace_back(start, gap);
            start = gap;
            header = {};
        }
        header = covered_columns(row) > covered_columns(header) ? row : header;
        above = row;
        gap = cells.end();
    }
    stretches.emplace_back(start, gap);
    if (gap != cells.end()) {
        stretches.emplace_back(gap, cells.end());
    }
    return stretches;
}

std::size_t split_across(Cells cells) {
    constexpr std::size_t max_tries = 8;
    const std::vector<std::size_t> columns = columns_of(cells);
    const std::vector<Cells> rows = rows_of(cells);
    for (std::size_t i = 1, tries = 0; i < columns.size() && tries < max_tries; ++i) {
        const std::size_t column = columns[i];
        if (column == columns[i - 1] + 1) {
            continue;
        }
        ++tries;
        if (parts_tables(rows, column)) {
            const auto is_left = [&](const Cell& cell) { return cell.column < column; };
            return cells.size() - std::ranges::stable_partition(cells, is_left).size();
        }
    }
    return 0;
}

std::size_t title_size(Cells cells) {
    const std::vector<Cells> rows = rows_of(cells);
    std::vector<std::size_t> widths;
    for (std::size_t i = 0; i < rows.size() && widths.size() < sample_rows; ++i) {
        if (rows[i].size() > 1) {
            widths.push_back(rows[i].size());
        }
    }
    if (widths.empty()) {
        return is_list(cells) ? 0 : cells.size();
    }
    std::ranges::sort(widths);
    const std::size_t usual = widths[widths.size() / 2];
    for (std::size_t i = 0; i < std::min(rows.size(), max_title_rows); ++i) {
        const Cells row = rows[i];
        const Cells below = i + 1 < rows.size() ? rows[i + 1] : Cells();
        const bool has_empty_corner =
            usual == 2 && below.size() == 2 && has_figure(below) && row.front().column == below.back().column;
        if (2 * covered_columns(row) > usual || has_empty_corner) {
            return static_cast<std::size_t>(row.begin() - cells.begin());
        }
    }
    return 0;
}

std::size_t header_rows(Cells table) {
    const std::vector<Cells> rows = rows_of(table);
    const std::size_t first_column = table.empty() ? 0 : columns_of(table).front();
    std::size_t count = 1;
    for (; count < max_header_rows && count + 1 < rows.size(); ++count) {
        const Cells below = rows[count];
        const auto is_group = [&](const Cell& cell) {
            return cell.span.columns > 1 && has_column(below, cell.column + 1);
        };
        const auto stands_alone = [](const Cell& cell) {
            return cell.span.columns == 1 && cell.span.rows == 1;
        };
        const bool is_data = has_column(below, first_column) &&
                             (has_figure(below) || std::ranges::any_of(rows[count - 1], stands_alone));
        if (is_data || std::ranges::none_of(rows[count - 1], is_group)) {
            break;
        }
    }
    return count;
}

}  // namespace recount::sheet_layout
