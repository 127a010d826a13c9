#include "convert/html/table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount::html {
namespace {

constexpr std::size_t max_header_rows = 4;
constexpr std::size_t page_cell_bytes = 2000;

void gather(const Node& parent, const NodeMap<bool>& dropped, Table& table) {
    for (const Node& child : parent.children()) {
        const auto is_part = [](const Node& node) { return node.kind() > Kind::table; };
        if (child.kind() == Kind::cell) {  // Also a dropped one, which keeps its column.
            table.rows.back().push_back(&child);
        } else if (dropped[child] || child.kind() == Kind::unseen) {
            continue;
        } else if (child.kind() == Kind::row) {
            table.rows.resize(table.rows.size() + (table.rows.back().empty() ? 0 : 1));
            gather(child, dropped, table);
            table.rows.emplace_back();
        } else if (child.tag() != "caption" && std::ranges::any_of(child.descendants(), is_part)) {
            gather(child, dropped, table);
        } else if (!child.is_text() || !trim(child.own_text()).empty()) {
            table.outside.push_back(&child);
        }
    }
}

bool is_header(const Node* cell) {
    const Node* group = cell->parent()->parent();
    return cell->tag() == "th" || (group != nullptr && group->tag() == "thead");
}

bool has_text(const Node* cell) {
    return std::ranges::any_of(cell->descendants(),
                               [](const Node& node) { return !trim(node.own_text()).empty(); });
}

/// Whether the cell holds what a page does, rather than a value.
bool holds_page(const Node* cell) {
    std::size_t bytes = 0;
    for (const Node& node : cell->descendants()) {
        bytes += trim(node.own_text()).size();
        if (node.kind() == Kind::table || node.kind() == Kind::heading || node.kind() == Kind::preformatted ||
            bytes > page_cell_bytes) {
            return true;
        }
    }
    return false;
}

}  // namespace

Table Table::read(const Node& table, const NodeMap<bool>& dropped) {
    Table parts;
    parts.rows.emplace_back();
    gather(table, dropped, parts);
    parts.rows.resize(parts.rows.size() - (parts.rows.back().empty() ? 1 : 0));
    return parts;
}

bool Table::is_layout(const Node& table) const {
    const std::string_view role = table.attribute("role");
    if (role == "presentation" || role == "none") {
        return true;
    }
    std::size_t filled_rows = 0;
    std::size_t wide_rows = 0;
    std::size_t page_rows = 0;
    bool has_header = false;
    for (const auto& row : rows) {
        const auto filled = std::ranges::count_if(row, has_text);
        filled_rows += filled > 0 ? 1 : 0;
        wide_rows += filled > 1 ? 1 : 0;
        page_rows += std::ranges::any_of(row, holds_page) ? 1 : 0;
        has_header = has_header || std::ranges::any_of(row, is_header);
    }
    return wide_rows == 0 || (!has_header && (filled_rows < 2 || page_rows * 8 > wide_rows));
}

std::size_t Table::header_rows() const {
    std::size_t count = 0;
    for (const auto& row : rows) {
        if (!std::ranges::any_of(row, has_text)) {
            continue;
        }
        if (!std::ranges::all_of(row, [](const Node* cell) { return is_header(cell) || !has_text(cell); })) {
            // A first row of a label and its value is no header; one without any labels usually is.
            return count > 0 || std::ranges::any_of(row, is_header) ? count : 1;
        }
        if (++count > max_header_rows) {
            break;
        }
    }
    return 1;
}

CellSpan span_of(const Node& cell) {
    const auto count = [&](std::string_view name) {
        return static_cast<std::size_t>(
            std::max<std::int64_t>(parse_integer(cell.attribute(name)).value_or(1), 1));
    };
    // A rowspan of 0 means all the rows that follow.
    return {.columns = count("colspan"),
            .rows = cell.attribute("rowspan") == "0" ? SIZE_MAX : count("rowspan")};
}

}  // namespace recount::html
