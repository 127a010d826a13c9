#include "convert/outline/layout.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/markup.hpp"

namespace recount::outline {
namespace {

using Data = std::span<const Datum>;
using markup::Place;

/// About a chunk. A larger value gets a heading, so that each of its chunks knows where it belongs.
constexpr std::size_t section_bytes = 1500;
constexpr std::size_t max_name_bytes = 80;
constexpr std::size_t max_columns = 64;
constexpr std::size_t max_indent = 10;

bool is_value(const Datum& datum) {
    return datum.shape == Shape::value;
}

/// A value, or a list of plain ones with commas between them where that is clear.
std::optional<std::string> inline_text(const Datum& datum) {
    if (is_value(datum)) {
        return datum.text;
    }
    std::string joined;
    for (const Datum& item : datum.children) {
        if (datum.shape != Shape::list || !is_value(item) ||
            item.text.find_first_of(",\n") != std::string::npos) {
            return std::nullopt;
        }
        joined.append(&item == datum.children.data() ? "" : ", ").append(item.text);
    }
    return joined;
}

struct Cell {
    std::string column;
    std::string text;
};

/// Adds a record's values, those of inner records as "address.city". False if it does not fit in a row.
bool flatten(const Datum& record, const std::string& prefix, std::vector<Cell>& row) {
    for (const Datum& member : record.children) {
        std::string column = prefix + member.key;
        if (column.size() > max_name_bytes || row.size() >= max_columns) {
            return false;
        }
        if (std::optional<std::string> text = inline_text(member)) {
            row.push_back({.column = std::move(column), .text = std::move(*text)});
        } else if (member.shape == Shape::list || !flatten(member, column + ".", row)) {
            return false;
        }
    }
    return true;
}

/// The records' cells under `columns`, which grows as needed. Nothing if they would make a poor table.
std::optional<std::vector<std::vector<std::string>>> tabulate(Data records,
                                                              std::vector<std::string>& columns) {
    std::vector<std::vector<std::string>> rows;
    std::size_t filled = 0;
    std::size_t bytes = 0;
    for (std::vector<Cell> cells; const Datum& record : records) {
        cells.clear();
        if (!flatten(record, "", cells)) {
            return std::nullopt;
        }
        std::vector<std::string>& row = rows.emplace_back(columns.size());
        for (Cell& cell : cells) {
            const auto at =
                static_cast<std::size_t>(std::ranges::find(columns, cell.column) - columns.begin());
            if (at == columns.size()) {
                columns.push_back(std::move(cell.column));
                row.emplace_back();
            }
            row[at].append(row[at].empty() ? "" : "; ").append(markup::escape(cell.text, Place::cell));
        }
        filled += cells.size();
        bytes += record.bytes;
        if (columns.size() > max_columns) {
            return std::nullopt;
        }
    }
    const bool is_dense = filled * 3 >= rows.size() * columns.size();
    return is_dense && bytes <= rows.size() * section_bytes ? std::optional(std::move(rows)) : std::nullopt;
}

/// How many records of one name `data` starts with.
std::size_t run_size(Data data) {
    const auto differs = [&](const Datum& datum) {
        return datum.shape != Shape::record || datum.key != data[0].key;
    };
    return static_cast<std::size_t>(std::ranges::find_if(data, differs) - data.begin());
}

void append_lines(const Datum& datum, std::size_t index, std::size_t depth, std::string& lines) {
    const std::optional<std::string> text = inline_text(datum);
    std::string line = text ? *text : step_name(datum, index);
    if (!datum.key.empty()) {
        line = text ? datum.key + ": " + line : datum.key;
    }
    lines += markup::list_item("-", markup::escape(line), std::min(depth, max_indent));
    lines += '\n';
    for (std::size_t i = 0; !text && i < datum.children.size(); ++i) {
        append_lines(datum.children[i], i, depth + 1, lines);
    }
}

}  // namespace

std::string step_name(const Datum& datum, std::size_t index) {
    return trim(datum.key).empty() ? fmt::format("Item {}", index + 1)
                                   : one_line(utf8_prefix(datum.key, max_name_bytes));
}

void Layout::move_to(const Path& path) {
    constexpr std::size_t max_steps = 6;
    if (path != path_) {
        path_ = path;
        columns_.clear();
        const std::string steps = join(std::span(path).last(std::min(path.size(), max_steps)), " / ");
        draft_.heading(2, path.empty() ? "Top level" : markup::escape(steps, Place::heading));
    }
}

void Layout::write_list(std::string& lines, const Path& path) {
    if (!lines.empty()) {
        move_to(path);
        columns_.clear();
        draft_.block(lines);
        lines.clear();
    }
}

bool Layout::write_table(Data records, const Path& path) {
    std::vector<std::string> columns = path == path_ ? columns_ : std::vector<std::string>();
    const auto rows = records.size() > 1 || !columns.empty() ? tabulate(records, columns) : std::nullopt;
    if (!rows) {
        return false;
    }
    move_to(path);
    if (columns != columns_) {
        columns_ = columns;
        for (std::string& column : columns) {
            column = markup::escape(column, Place::cell);
        }
        draft_.table(columns);
    }
    for (const std::vector<std::string>& row : *rows) {
        draft_.row(row);
    }
    return true;
}

void Layout::write(Data children, std::size_t first_index, const Path& path) {
    std::string lines;
    Path inner = path;
    inner.emplace_back();
    for (std::size_t at = 0; at < children.size();) {
        const Data run = children.subspan(at, std::max<std::size_t>(run_size(children.subspan(at)), 1));
        // XML has no lists: its like records are neighbours of one name.
        inner.back() = step_name(run[0], first_index + at);
        if (run.size() > 1) {
            write_list(lines, path);
        }
        if (run[0].shape == Shape::record && lines.empty() &&
            write_table(run, run[0].key.empty() ? path : inner)) {
            at += run.size();
            continue;
        }
        for (const Datum& child : run) {
            const bool is_top_table = path.empty() && !child.key.empty() && run_size(child.children) > 1;
            if (!is_value(child) && (child.bytes > section_bytes || is_top_table)) {
                write_list(lines, path);
                inner.back() = step_name(child, first_index + at);
                write(child.children, 0, inner);
            } else {
                append_lines(child, first_index + at, 0, lines);
            }
            ++at;
        }
    }
    write_list(lines, path);
}

}  // namespace recount::outline
