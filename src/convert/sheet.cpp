#include "convert/sheet.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "convert/markup.hpp"
#include "convert/markup_escape.hpp"
#include "convert/sheet_layout.hpp"

namespace recount {
namespace {

using Cell = Grid::Cell;
using sheet_layout::Cells;

constexpr std::size_t max_window_bytes = std::size_t{8} << 20U;
constexpr int max_tables_across = 16;
/// A table with more gaps than this for each cell is written as lines.
constexpr std::size_t max_gaps = 32;

std::pair<std::size_t, std::size_t> position(const Cell& cell) {
    return {cell.row, cell.column};
}

std::string cell_markdown(std::string_view text) {
    if (text.contains('\n')) {
        return markup::escape(text, markup::Place::cell);
    }
    std::string markdown;
    markup::append_escaped(markdown, text, false);
    return markdown;
}

void write_lines(Cells cells, Draft& draft) {
    for (const Cells row : sheet_layout::rows_of(cells)) {
        std::string line;
        for (const Cell& cell : row) {
            line.append(line.empty()          ? ""
                        : line.ends_with(':') ? " "
                                              : " ; ")
                .append(one_line(cell.markdown));
        }
        draft.block(markup::guard_line(line, markup::Place::paragraph));
    }
}

/// Writes what stands above the header, and returns the rest.
Cells write_titles(Cells cells, Draft& draft) {
    const std::size_t size = sheet_layout::title_size(cells);
    write_lines(cells.first(size), draft);
    return cells.subspan(size);
}

void write_stretch(Cells cells, Draft& draft, int depth = 0) {
    if (const std::size_t left = depth < max_tables_across ? sheet_layout::split_across(cells) : 0) {
        for (const Cells side : {cells.first(left), cells.subspan(left)}) {
            for (const Cells stretch : sheet_layout::split_down(side)) {
                write_stretch(stretch, draft, depth + 1);
            }
        }
        return;
    }
    const Cells table = write_titles(cells, draft);
    Grid grid;
    grid.set_header_rows(sheet_layout::header_rows(table));
    for (Cell& cell : table) {
        grid.put(cell.row, cell.column, std::move(cell.markdown), cell.span);
    }
    std::move(grid).write(draft);
}

void lay_out(Cells row, std::span<const std::size_t> columns, std::vector<std::string>& texts) {
    texts.assign(columns.size(), {});
    auto column = columns.begin();
    for (const Cell& cell : row) {
        column = std::find(column, columns.end(), cell.column);
        std::string& text = texts[static_cast<std::size_t>(column - columns.begin())];
        text.append(text.empty() ? "" : " ").append(cell.markdown);
    }
}

}  // namespace

void Sheet::row(std::span<const std::string> cells) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
        put(next_row_, column, cells[column]);
    }
    ++next_row_;
}

void Sheet::put(std::size_t row, std::size_t column, std::string_view text, CellSpan span) {
    text = trim(text);
    if (text.empty()) {
        return;
    }
    // A row is cut only if it alone is far larger than the window.
    if (window_bytes_ > max_window_bytes &&
        (row != window_.back().row || window_bytes_ > 4 * max_window_bytes)) {
        write_window(false);
    }
    is_sorted_ = is_sorted_ && (window_.empty() || position(window_.back()) <= std::pair(row, column));
    window_.push_back({.row = row, .column = column, .span = span, .markdown = cell_markdown(text)});
    window_bytes_ += sizeof(Cell) + text.size();
}

void Sheet::sort() {
    if (!std::exchange(is_sorted_, true)) {
        std::ranges::stable_sort(window_, {}, position);
    }
}

Cell* Sheet::find(std::size_t row, std::size_t column) {
    sort();
    const auto found = std::ranges::lower_bound(window_, std::pair(row, column), {}, position);
    return found != window_.end() && position(*found) == std::pair(row, column) ? &*found : nullptr;
}

void Sheet::merge(std::size_t row, std::size_t column, CellSpan span) {
    if (Cell* cell = find(row, column)) {
        cell->span = span;
    }
}

void Sheet::link(std::size_t row, std::size_t column, std::string_view target) {
    Cell* cell = find(row, column);
    const std::string safe = markup::safe_target(target);
    if (cell != nullptr && !safe.empty() && cell->markdown.find_first_of("[]\n") == std::string::npos &&
        !cell->markdown.ends_with('\\') && cell->markdown != target) {
        cell->markdown = "[" + cell->markdown + "](" + safe + ")";
    }
}

void Sheet::finish() {
    write_window(true);
}

void Sheet::write_window(bool is_last) {
    sort();
    const std::vector<Cells> stretches = sheet_layout::split_down(window_);
    for (const Cells& stretch : stretches) {
        const bool goes_on = !is_last && &stretch == &stretches.back();
        // A last row with one cell may be the table's own, if more rows are to come.
        const bool is_tail = goes_on && stretch.size() == sheet_layout::rows_of(stretch).size();
        if (!header_.empty() && (&stretch == &stretches.front() || is_tail)) {
            continue_table(stretch);
        } else if (goes_on || (!is_last && stretch.size() > window_.size() / 2)) {
            open_table(write_titles(stretch, draft_));
        } else {
            header_.clear();
            write_stretch(stretch, draft_);
        }
    }
    window_.clear();
    window_bytes_ = 0;
}

void Sheet::open_table(Cells cells) {
    const auto is_header = [&](const Cell& cell) { return cell.row == cells.front().row; };
    const auto body = std::ranges::find_if_not(cells, is_header);
    header_.assign(cells.begin(), body);
    columns_.clear();
    continue_table({body, cells.end()});
}

void Sheet::continue_table(Cells cells) {
    std::vector<std::size_t> columns;
    std::ranges::set_union(columns_.empty() ? sheet_layout::columns_of(header_) : columns_,
                           sheet_layout::columns_of(cells), std::back_inserter(columns));
    const std::vector<Cells> rows = sheet_layout::rows_of(cells);
    if (columns.size() * rows.size() > max_gaps * (cells.size() + columns.size())) {
        write_lines(columns_.empty() ? Cells(header_) : Cells(), draft_);
        write_lines(cells, draft_);
        columns_.clear();
        return;
    }
    std::vector<std::string> texts;
    if (columns != columns_) {  // A column that was empty so far needs a wider table.
        columns_ = std::move(columns);
        lay_out(header_, columns_, texts);
        draft_.table(texts);
    }
    for (const Cells row : rows) {
        lay_out(row, columns_, texts);
        draft_.row(texts);
    }
}

}  // namespace recount
