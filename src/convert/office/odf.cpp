#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "convert/office/number_format.hpp"
#include "convert/office/odf_text.hpp"
#include "convert/office/properties.hpp"
#include "convert/office/readers.hpp"
#include "convert/office/workbook.hpp"
#include "convert/office/writer.hpp"

namespace recount::office {
namespace {

using xml::Node;

/// What a cell's copy counts as against the limit on expansion, in bytes.
constexpr std::size_t copy_price = 128;

bool is_child_of(const Node& node, std::string_view parent) {
    return node.parent != nullptr && node.parent->name == parent;
}

/// A paragraph, table or slide directly in the body.
bool is_in_body(const Node& node) {
    return node.parent != nullptr && is_child_of(*node.parent, "body");
}

/// A flat file has in one member what a zipped one has in three, so all are read the same way.
class Reader {
public:
    explicit Reader(Package& package) : package_(package), text_(package), writer_(package.draft()) {}

    void read() {
        const xml::Records records{.is_record = [&](const Node& node) { return opens_record(node); },
                                   .take = [&](const Node& node) { take(node); }};
        for (const std::string_view name : {"meta.xml", "styles.xml", "content.xml"}) {
            if (name == "content.xml" || package_.has(name)) {
                (void)package_.xml(name, records);
            }
        }
        if (sheet_) {
            sheet_->finish();
        }
        writer_.write_running_text(is_text_ ? std::move(running_text_) : Blocks());
        writer_.finish();
    }

private:
    bool opens_record(const Node& node) {
        if (node.name == "table" && is_child_of(node, "spreadsheet")) {
            if (sheet_) {
                sheet_->finish();
            }
            sheet_.emplace(node.attribute("name"), package_.draft(), package_.budget());
            next_row_ = 0;
            text_.omit_chart_data();
            return false;
        }
        const bool is_top = node.parent != nullptr && node.parent->parent == nullptr && node.name != "body";
        return is_top || is_in_body(node) || (sheet_ && (node.name == "table-row" || node.name == "shapes"));
    }

    void take(const Node& node) {
        if (node.name == "meta") {
            describe(read_properties(node, package_.options().zone), package_.draft().description());
        } else if (node.name == "styles" || node.name == "automatic-styles") {
            text_.styles().add(node);
        } else if (node.name == "master-styles") {
            for (const Node* page : node.find_all("master-page")) {
                text_.read_block(*page, running_text_);
            }
        } else if (sheet_ && node.name == "table-row") {
            read_row(node);
        } else if (sheet_ && node.name == "shapes") {
            sheet_->add(text_.read_blocks(node));
        } else if (node.name == "page") {
            read_slide(node);
        } else if (is_child_of(node, "text")) {
            is_text_ = true;
            Blocks blocks;
            text_.read_block(node, blocks);
            writer_.write(std::move(blocks));
        }
    }

    void read_slide(const Node& page) {
        std::string title;
        Blocks content;
        Blocks notes;
        for (const Node& shape : page) {
            const std::string_view role = shape.attribute("class");
            if (role == "title" && title.empty()) {
                title = plain(text_.read_blocks(shape["text-box"] ? shape["text-box"] : shape));
            } else if (shape.name == "notes") {
                for (const Node& part : shape) {
                    read_shape(part, notes);
                }
            } else {
                read_shape(shape, content);
            }
        }
        writer_.write_slide(++slide_count_, title, std::move(content), std::move(notes));
        writer_.end_section();
    }

    void read_shape(const Node& shape, Blocks& blocks) {
        if (!shape.is_text() && shape.attribute("class") != "page-number") {
            text_.read_block(shape, blocks.emplace_back().inside);
        }
    }

    struct Cell {
        std::size_t column = 0;
        const Node* node = nullptr;
        std::string text;
    };

    void read_row(const Node& row) {
        std::vector<Cell> cells;
        std::size_t column = 0;
        for (const Node& node : row) {
            if (std::string text = read_cell(node, column); !text.empty()) {
                cells.push_back({.column = column, .node = &node, .text = std::move(text)});
            }
            column += node.is_text() ? 0 : repeats_of(node);
        }
        // Copies are paid for first, so that a row repeated without end is refused at once.
        for (const Cell& cell : cells) {
            const std::size_t copies = (repeats_of(row) * repeats_of(*cell.node)) - 1;
            package_.budget().spend(std::min(copies, SIZE_MAX / copy_price) * copy_price);
        }
        const std::size_t end = next_row_ + repeats_of(row);
        for (; next_row_ < end && !cells.empty(); ++next_row_) {
            for (const Cell& cell : cells) {
                for (std::size_t i = 0, count = repeats_of(*cell.node); i < count; ++i) {
                    sheet_->put(next_row_, cell.column + i, cell.text, span_of(*cell.node));
                }
            }
        }
        for (const Cell& cell : cells) {
            if (const Node& link = (*cell.node)["p"]["a"]) {
                sheet_->cells().link(end - 1, cell.column, link.attribute("href"));
            }
        }
        next_row_ = end;
    }

    /// The file holds each value as it is shown, but a date is shown in the order of the author's country.
    std::string read_cell(const Node& cell, std::size_t column) {
        Blocks lines;
        for (const Node& node : cell) {
            Blocks floating;
            text_.read_block(node, node.name == "p" ? lines : floating);
            if (node.name == "annotation") {
                sheet_->add_comment(next_row_, column, std::move(floating.front()));
            } else {
                sheet_->add(std::move(floating));
            }
        }
        const std::string_view date = cell.attribute("date-value");
        if (!date.empty()) {
            return show_iso_time(date);
        }
        return lines.empty() ? std::string(cell.attribute("value")) : plain(lines);
    }

    Package& package_;
    OdfText text_;
    Writer writer_;
    Blocks running_text_;
    bool is_text_ = false;
    std::optional<Worksheet> sheet_;
    std::size_t next_row_ = 0;
    int slide_count_ = 0;
};

}  // namespace

void read_open_document(Package& package) {
    constexpr std::string_view manifest = "META-INF/manifest.xml";
    if (package.has(manifest) && package.xml(manifest).root().find("encryption-data")) {
        fail_as_encrypted();
    }
    Reader(package).read();
}

}  // namespace recount::office
