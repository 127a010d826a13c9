#include "convert/rtf/story.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace recount::rtf {
namespace {

using office::Block;
using office::Blocks;

/// Edges that are closer than this many twentieths of a point are one edge.
constexpr std::int64_t edge_tolerance = 60;

}  // namespace

Block& Story::paragraph() {
    if (std::exchange(follows_inner_cell_, false)) {
        paragraph_.add(" ; ");
    }
    return paragraph_;
}

void Story::set_label(std::string_view label) {
    label = trim(label);
    const bool is_number =
        std::ranges::any_of(label, is_digit) || label.ends_with('.') || label.ends_with(')');
    if (!label.empty()) {
        label_ = is_number ? one_line(label) : "";
    }
}

Block Story::take_paragraph(const ParagraphFormat& format) {
    Block block = std::exchange(paragraph_, {});
    block.kind = format.kind;
    block.level = format.heading_level;
    if (label_ || format.is_in_list) {
        block.make_item(format.list_level, std::exchange(label_, {}).value_or(""));
    }
    for (office::Run& run : block.runs) {  // RTF repeats a style's looks as if they were emphasis.
        run.style.italic =
            run.style.italic && (block.kind == Block::Kind::text || block.kind == Block::Kind::item);
    }
    follows_inner_cell_ = false;
    return block;
}

void Story::end_paragraph(const ParagraphFormat& format) {
    if (format.is_in_table) {
        cell_.push_back(take_paragraph(format));
    } else {
        end_table();
        blocks_.push_back(take_paragraph(format));
    }
}

bool Story::read_table_word(const Token& word, const ParagraphFormat& format) {
    const std::string_view name = word.text;
    if (name == "cell") {
        cell_.push_back(take_paragraph(format));
        row_.cells.push_back(std::exchange(cell_, {}));
    } else if (name == "nestcell") {
        follows_inner_cell_ = true;
    } else if (name == "row") {
        end_row();
    } else if (name == "trowd") {
        row_.formats.clear();
        row_.is_header = false;
    } else if (name == "trhdr") {
        row_.is_header = true;
    } else if (name == "clmrg" || name == "clvmrg") {
        (name == "clmrg" ? next_format_.joins_left : next_format_.joins_above) = true;
    } else if (name == "cellx") {
        next_format_.right_edge = word.number.value_or(0);
        row_.formats.push_back(std::exchange(next_format_, {}));
    } else {
        return false;
    }
    return true;
}

void Story::end_row() {
    if (!cell_.empty()) {
        row_.cells.push_back(std::exchange(cell_, {}));
    }
    if (!row_.cells.empty()) {  // The next row has the same formats, unless it states its own.
        Row& row =
            rows_.emplace_back(Row{.cells = std::exchange(row_.cells, {}), .is_header = row_.is_header});
        row.formats.assign(row_.formats.begin(),
                           row_.formats.begin() + std::min(std::ssize(row_.formats), std::ssize(row.cells)));
        row.formats.resize(row.cells.size());
    }
}

/// None where all rows have as many cells, which then line up however wide they are.
std::vector<std::int64_t> Story::column_edges() const {
    std::vector<std::int64_t> edges;
    if (std::ranges::all_of(rows_,
                            [&](const Row& row) { return row.cells.size() == rows_.front().cells.size(); })) {
        return edges;
    }
    for (const Row& row : rows_) {
        for (const CellFormat& format : row.formats) {
            edges.push_back(format.right_edge);
        }
    }
    std::ranges::sort(edges);
    const auto is_near = [](std::int64_t a, std::int64_t b) { return b - a < edge_tolerance; };
    edges.erase(std::ranges::unique(edges, is_near).begin(), edges.end());
    return edges;
}

void Story::end_table() {
    end_row();
    if (rows_.empty()) {
        return;
    }
    const std::vector<std::int64_t> edges = column_edges();
    office::Table table;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        Row& row = rows_[index];
        table.header_rows += table.header_rows == index && row.is_header ? 1 : 0;
        for (std::size_t i = 0, column = 0; i < row.cells.size(); ++i) {
            const CellFormat& format = row.formats[i];
            const auto end = std::max<std::size_t>(
                column + 1, std::ranges::upper_bound(edges, format.right_edge) - edges.begin());
            const bool is_empty = std::ranges::none_of(row.cells[i], &Block::has_content);
            if (is_empty && format.joins_above) {
                table.extend_down(index, column);
            } else if (is_empty && format.joins_left && !table.cells.empty()) {
                table.cells.back().span.columns += end - column;
            } else {
                table.add({.row = index,
                           .column = column,
                           .span = {.columns = end - column},
                           .blocks = std::move(row.cells[i])});
            }
            column = end;
        }
    }
    rows_.clear();
    blocks_.push_back(office::as_block(std::move(table)));
}

Blocks Story::take_blocks() {
    return std::exchange(blocks_, {});
}

Blocks Story::finish(const ParagraphFormat& format) {
    end_paragraph(format);
    end_table();
    return take_blocks();
}

}  // namespace recount::rtf
