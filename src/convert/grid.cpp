#include "convert/grid.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "convert/markup_escape.hpp"

namespace recount {
namespace {

using Cell = Grid::Cell;
using Row = std::span<const Cell>;

constexpr CellSpan max_span{.columns = 1000, .rows = 65'534};  // As in HTML.
constexpr std::size_t max_repeated_bytes = 200;
/// How much larger than its cells a table may grow by gaps, and by repeats.
constexpr std::size_t max_growth = 32;
constexpr std::size_t free_growth = 4096;

CellSpan bounded(CellSpan span) {
    return {.columns = std::clamp<std::size_t>(span.columns, 1, max_span.columns),
            .rows = std::clamp<std::size_t>(span.rows, 1, max_span.rows)};
}

/// Numbers the columns that have text from 0, and returns how many there are.
std::size_t close_up_columns(std::span<Cell> cells) {
    std::vector<std::size_t> used;
    for (const Cell& cell : cells) {
        used.push_back(cell.column);
    }
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    const auto rank = [&](std::size_t column) {
        return static_cast<std::size_t>(std::ranges::lower_bound(used, column) - used.begin());
    };
    for (Cell& cell : cells) {
        cell.span.columns = rank(cell.column + cell.span.columns) - rank(cell.column);
        cell.column = rank(cell.column);
    }
    return used.size();
}

std::vector<Row> rows_of(std::span<const Cell> cells) {
    std::vector<Row> rows;
    for (std::size_t start = 0, end = 0; start < cells.size(); start = end) {
        while (end < cells.size() && cells[end].row == cells[start].row) {
            ++end;
        }
        rows.push_back(cells.subspan(start, end - start));
    }
    return rows;
}

void append_words(std::string& text, std::string_view separator, std::string_view words) {
    text.append(text.empty() ? "" : separator).append(words);
}

void write_as_paragraphs(std::span<const Row> rows, Draft& draft) {
    for (const Row row : rows) {
        std::string line;
        for (const Cell& cell : row) {
            append_words(line, " ; ", one_line(cell.markdown));
        }
        draft.block(markup::guard_line(line, markup::Place::paragraph));
    }
}

/// Lays out one row after another, repeating merged cells while the allowance lasts.
class Layout {
public:
    Layout(std::size_t width, std::span<const Cell> cells) : above_(width) {
        for (const Cell& cell : cells) {
            allowance_ += max_growth * cell.markdown.size();
        }
    }

    std::vector<std::string> header(std::span<const Row> rows) {
        std::vector<std::string> texts(above_.size());
        for (const Row row : rows) {
            for (const Cell& cell : row) {
                append_words(texts[cell.column], " ", cell.markdown);
                // A cell across the whole table is its title, and says nothing about one column.
                const std::size_t columns = cell.span.columns == texts.size() ? 1 : cell.span.columns;
                for (std::size_t i = 1; i < columns && may_repeat(cell); ++i) {
                    append_words(texts[cell.column + i], " ", cell.markdown);
                }
                above_[cell.column] = &cell;
            }
        }
        return texts;
    }

    std::vector<std::string> body(Row row) {
        std::vector<std::string> texts(above_.size());
        for (const Cell& cell : row) {
            append_words(texts[cell.column], " ", cell.markdown);
            above_[cell.column] = &cell;
        }
        for (const Cell* cell : above_) {
            if (cell != nullptr && texts[cell->column].empty() &&
                row.front().row - cell->row < cell->span.rows && may_repeat(*cell)) {
                texts[cell->column] = cell->markdown;
            }
        }
        return texts;
    }

private:
    bool may_repeat(const Cell& cell) {
        const bool may = cell.markdown.size() <= std::min(max_repeated_bytes, allowance_);
        allowance_ -= may ? cell.markdown.size() : 0;
        return may;
    }

    std::vector<const Cell*> above_;
    std::size_t allowance_ = free_growth;
};

}  // namespace

void Grid::next_row() {
    ++rows_;
    column_ = 0;
}

void Grid::add(std::string markdown, CellSpan span) {
    span = bounded(span);
    rows_ = std::max<std::size_t>(rows_, 1);
    const std::size_t row = rows_ - 1;
    while (column_ < free_from_.size() && free_from_[column_] > row) {
        ++column_;
    }
    if (span.rows > 1 && column_ < max_span.columns) {
        const std::size_t end = std::min(column_ + span.columns, max_span.columns);
        free_from_.resize(std::max(free_from_.size(), end));
        std::ranges::fill(std::span(free_from_).subspan(column_, end - column_), row + span.rows);
    }
    put(row, column_, std::move(markdown), span);
    column_ += span.columns;
}

void Grid::put(std::size_t row, std::size_t column, std::string markdown, CellSpan span) {
    if (!trim(markdown).empty()) {
        cells_.push_back(
            {.row = row, .column = column, .span = bounded(span), .markdown = std::move(markdown)});
    }
}

void Grid::write(Draft& draft) && {
    if (empty()) {
        return;
    }
    std::ranges::stable_sort(cells_, {}, [](const Cell& cell) { return std::pair(cell.row, cell.column); });
    const std::size_t width = close_up_columns(cells_);
    const std::vector<Row> rows = rows_of(cells_);
    if (width * rows.size() > free_growth + (max_growth * cells_.size())) {
        write_as_paragraphs(rows, draft);
        return;
    }
    const std::size_t header_rows = header_rows_ < rows.size() ? header_rows_ : 1;
    Layout layout(width, cells_);
    draft.table(layout.header(std::span(rows).first(header_rows)));
    for (const Row row : std::span(rows).subspan(header_rows)) {
        draft.row(layout.body(row));
    }
}

}  // namespace recount
