#include "convert/office/odf_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "convert/office/equation.hpp"

namespace recount::office {
namespace {

using xml::Node;

constexpr int max_spaces = 200;

/// Deleted text, the templates of indexes, and the like.
bool is_absent_from_odf(const Node& node) {
    constexpr auto names = std::to_array<std::string_view>(
        {"tracked-changes", "forms", "number", "ruby-text", "binary-data", "script", "title", "desc"});
    // A title in the text namespace is a field, and shows.
    const bool is_field = node.name == "title" && node.space.contains(":text:");
    return (std::ranges::contains(names, node.name) && !is_field) || node.name.ends_with("-source");
}

bool is_shape(const Node& node) {
    return node.space.contains(":drawing:");
}

void repeat_last_cell(Table& table, std::size_t count, Budget& budget) {
    const std::string text = count > 1 ? plain(table.cells.back().blocks) : "";
    for (std::size_t i = 1; i < count && !text.empty(); ++i) {
        budget.spend(sizeof(Table::Cell) + sizeof(Block) + text.size());
        const Table::Cell& last = table.cells.back();
        table.add({.row = last.row, .column = last.column + 1, .blocks = {paragraph(text)}});
    }
}

}  // namespace

CellSpan span_of(const Node& cell) {
    return {.columns = static_cast<std::size_t>(number(cell.attribute("number-columns-spanned"), 1, 1)),
            .rows = static_cast<std::size_t>(number(cell.attribute("number-rows-spanned"), 1, 1))};
}

std::size_t repeats_of(const Node& node) {
    return number(
        node.attribute(node.name == "table-row" ? "number-rows-repeated" : "number-columns-repeated"), 1, 1);
}

void OdfText::read_block(const Node& node, Blocks& blocks) {
    const std::string_view name = node.name;
    if (name == "p" || name == "h") {
        blocks.push_back(read_paragraph(node));
    } else if (name == "list") {
        read_list(node, "", 0, blocks);
    } else if (name == "table") {
        blocks.push_back(read_table(node));
    } else if (name == "frame") {
        read_frame(node, blocks.emplace_back());
    } else if (name == "annotation") {
        blocks.push_back(comment(node["creator"].text(),
                                 parse_time(node["date"].text(), package_.options().zone),
                                 read_blocks(node)));
    } else if (name == "section" && node.attribute("display") == "none") {
        warn_of_hidden_text(package_.draft());
    } else if (!is_absent_from_odf(node)) {
        for (const Node& child : node) {
            read_block(child, blocks);
        }
    }
}

Blocks OdfText::read_blocks(const Node& parent) {
    Blocks blocks;
    for (const Node& node : parent) {
        read_block(node, blocks);
    }
    return blocks;
}

Block OdfText::read_paragraph(const Node& node) {
    Block block;
    const std::string_view style = node.attribute("style-name");
    styles_.shape(style, block);
    if (node.name == "h" && block.kind != Block::Kind::title) {
        block.kind = Block::Kind::heading;
        block.level = number(node.attribute("outline-level"), 1, 1, list_depth);
        block.label = is_true(node.attribute("is-list-header"))
                          ? ""
                          : outline_.next(styles_.outline(), block.level - 1);
    }
    read_inline(node, styles_.font(style, {}), block);
    return block;
}

void OdfText::read_inline(const Node& parent, const Font& font, Block& block) {
    for (const Node& node : parent) {
        const std::string_view name = node.name;
        if (node.is_text() && font.is_hidden) {
            warn_of_hidden_text(package_.draft());
        } else if (node.is_text()) {
            block.add(node.value.contains('\n') ? replace_all(node.value, "\n", " ") : node.value, font);
        } else if (name == "s") {
            block.add(std::string(number(node.attribute("c"), 1, 1, max_spaces), ' '), font);
        } else if (name == "tab" || name == "line-break") {
            block.add(name == "tab" ? "\t" : "\n", font);
        } else if (name == "note") {
            const int count = ++note_count_;
            block.add_note(count, read_blocks(node["note-body"]));
        } else if (name == "frame") {
            read_frame(node, block);
        } else if (name == "annotation" || is_shape(node)) {
            read_block(node, block.inside);
        } else if (name == "a") {
            block.start_link(node.attribute("href"));
            read_inline(node, font, block);
            block.end_link();
        } else if (!is_absent_from_odf(node)) {
            block.has_page_number = block.has_page_number || name == "page-number";
            read_inline(node, styles_.font(node.attribute("style-name"), font), block);
        }
    }
}

void OdfText::read_list(const Node& list, std::string_view style, int level, Blocks& blocks) {
    style = level == 0 ? list.attribute("style-name") : style;
    const std::string_view own_style = list.attribute("style-name");
    const ListLevels& levels = styles_.list(own_style.empty() ? style : own_style);
    ListCounter& counter = counters_[std::string(utf8_prefix(style, 200))];
    if (level == 0 && !is_true(list.attribute("continue-numbering")) &&
        list.attribute("continue-list").empty()) {
        counter = {};
    }
    for (const Node& item : list) {
        if (const std::string_view start = item.attribute("start-value"); !start.empty()) {
            counter.restart(level, number(start));
        }
        bool needs_number = item.name == "list-item";
        for (const Node& node : item) {
            if (node.name == "list") {
                read_list(node, style, std::min(level + 1, list_depth - 1), blocks);
            } else if (node.name != "p" && node.name != "h") {
                read_block(node, blocks);
            } else {
                blocks.push_back(read_paragraph(node));
                if (std::exchange(needs_number, false)) {
                    blocks.back().make_item(level, counter.next(levels, level));
                }
            }
        }
    }
}

Block OdfText::read_table(const Node& node) {
    Table table;
    std::size_t row = 0;
    for (const Node* line : node.find_all("table-row")) {
        table.header_rows += table.header_rows == row && line->parent->name == "table-header-rows" ? 1 : 0;
        std::size_t column = 0;
        for (const Node& cell : *line) {
            if (cell.name == "table-cell") {
                table.add({.row = row, .column = column, .span = span_of(cell), .blocks = read_blocks(cell)});
                repeat_last_cell(table, repeats_of(cell), package_.budget());
            }
            column += cell.is_text() ? 0 : repeats_of(cell);
        }
        ++row;
    }
    return as_block(std::move(table));
}

/// A frame holds one thing, and after it pictures of that thing.
void OdfText::read_frame(const Node& frame, Block& block) {
    if (const Node& object = frame["object"]) {
        read_object(object, block);
    } else if (const Node& table = frame["table"]) {
        block.inside.push_back(read_table(table));
    } else if (frame["object-ole"] || frame["plugin"]) {
        warn_of_object(package_.draft());
    } else if (frame["image"]) {
        add_picture(frame[frame["desc"] ? "desc" : "title"].text(), block, package_.draft());
    } else {
        block.anchor(read_blocks(frame["text-box"]));
    }
}

void OdfText::read_object(const Node& object, Block& block) {
    const std::string_view folder = object.attribute("href");
    const std::string member = resolve("", std::string(folder) + "/content.xml");
    const bool is_stored = !folder.empty() && !is_in_object_ && package_.has(member);
    const xml::Document stored = is_stored ? package_.xml(member) : xml::Document();
    const Node& root = is_stored ? stored.root() : object;
    const Node& chart = root.find("chart");
    if (const Node& math = root.name == "math" ? root : root["math"]) {
        block.add_markdown(mathml_equation(math));
    } else if (const Node& body = chart ? chart["chart"] : root.find("spreadsheet")) {
        const bool was_in_object = std::exchange(is_in_object_, true);
        const std::string title = one_line(plain(read_blocks(body["title"])));
        if (chart && (keeps_chart_data_ || !title.empty())) {
            block.inside.push_back(paragraph("Chart: " + title));
        }
        for (const Node& table : body) {
            if (table.name == "table" && (keeps_chart_data_ || !chart)) {
                block.inside.push_back(read_table(table));
            }
        }
        is_in_object_ = was_in_object;
    } else {
        warn_of_object(package_.draft());
    }
}

}  // namespace recount::office
