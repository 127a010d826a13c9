#include "convert/pdf/table.hpp"

#include <algorithm>
#include <map>

#include "convert/pdf/characters.hpp"

namespace recount::pdf {
namespace {

struct Cell {
    std::vector<const Entry*> entries;
    CellSpan span;
};

/// By row and column.
using Cells = std::map<std::pair<std::size_t, std::size_t>, Cell>;

/// Whether the rule above the row stops short of `x`, so that the cell above goes on.
bool is_open(const TableRows& rows, const Rules& rules, std::size_t row, float x) {
    if (row >= rows.rule_above.size() || !rows.rule_above[row] || row == rows.header_count) {
        return false;
    }
    const float at = *rows.rule_above[row];
    auto rule = std::ranges::lower_bound(rules.across, at - 4, {}, &Rule::at);
    for (; rule != rules.across.end() && rule->at < at + 4; ++rule) {
        if (rule->covers(x)) {
            return false;
        }
    }
    return true;
}

Cells cells_of(const TableColumns& columns, const TableRows& rows, const Rules& rules) {
    constexpr std::size_t max_span = 30;
    Cells cells;
    for (std::size_t i = 0; i < columns.lines.size(); ++i) {
        for (const Entry& entry : columns.lines[i].entries) {
            const float x = entry.text.box.centre();
            std::size_t top = rows.of_line[i];
            std::size_t end = top + 1;
            while (columns.are_ruled && end - top < max_span && is_open(rows, rules, top, x)) {
                --top;
            }
            while (columns.are_ruled && end - top < max_span && is_open(rows, rules, end, x)) {
                ++end;
            }
            // Figures above one another are separate, whatever the rules.
            if (const auto above = cells.find({top, entry.first}); entry.is_figure && above != cells.end() &&
                                                                   top < rows.of_line[i] &&
                                                                   above->second.entries.back()->is_figure) {
                top = rows.of_line[i];
            }
            Cell& cell = cells[{top, entry.first}];
            cell.entries.push_back(&entry);
            cell.span = {.columns = std::max(cell.span.columns, entry.last - entry.first + 1),
                         .rows = end - top};
        }
    }
    return cells;
}

}  // namespace

Table table_of(std::span<const Row> rows, Rules rules, const Vocabulary& vocabulary) {
    const TableColumns columns = find_columns(rows, rules);
    if (columns.edges.empty() || columns.lines.empty()) {
        return {};
    }
    const TableRows found = find_rows(columns, rules);
    Table table{.header_rows = found.header_count, .rows = found.rule_above.size()};
    std::vector<std::size_t> in_row(table.rows);
    std::vector<bool> is_used(columns.edges.size() + 1);
    for (const auto& [place, cell] : cells_of(columns, found, rules)) {
        Prose text(vocabulary, markup::Place::cell);
        for (const Entry* entry : cell.entries) {
            text.add(entry->text);
        }
        table.texts.push_back(
            {.row = place.first, .column = place.second, .span = cell.span, .markdown = text.markdown()});
        ++table.cells;
        table.figures += cell.entries.front()->is_figure ? 1 : 0;
        table.full_rows += ++in_row[place.first] == 2 ? 1 : 0;
        table.longest_cell = std::max(table.longest_cell, cell.entries.size());
        is_used[place.second] = true;
    }
    table.columns = std::ranges::count(is_used, true);
    return table;
}

void inherit_header(Table& table, const Table& before) {
    const auto header_figures = [](const Table& of) {
        return std::ranges::count_if(
            of.texts, [](const Grid::Cell& cell) { return cell.row == 0 && is_figure(cell.markdown); });
    };
    if (table.columns != before.columns || header_figures(table) <= header_figures(before)) {
        return;
    }
    for (Grid::Cell& cell : table.texts) {
        cell.row += before.header_rows;
    }
    const auto body = std::ranges::lower_bound(before.texts, before.header_rows, {}, &Grid::Cell::row);
    table.texts.insert(table.texts.begin(), before.texts.begin(), body);
    table.header_rows = before.header_rows;
}

void write_table(const Table& table, Draft& draft) {
    Grid grid;
    grid.set_header_rows(table.header_rows);
    for (const Grid::Cell& cell : table.texts) {
        grid.put(cell.row, cell.column, cell.markdown, cell.span);
    }
    std::move(grid).write(draft);
}

}  // namespace recount::pdf
