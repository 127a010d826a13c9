#include <optional>
#include <string>

#include "base/text.hpp"
#include "convert/office/number_format.hpp"
#include "convert/office/readers.hpp"
#include "convert/office/workbook.hpp"

namespace recount::office {
namespace {

using xml::Node;

/// Rows and cells follow each other unless they state an index, which counts from 1.
std::size_t index_of(const Node& node, std::size_t next) {
    const int stated = number(node.attribute("Index"));
    return stated > 0 ? static_cast<std::size_t>(stated) - 1 : next;
}

void read_row(const Node& line, std::size_t row, Worksheet& sheet) {
    std::size_t column = 0;
    for (const Node* cell : line.find_all("Cell")) {
        column = index_of(*cell, column);
        const Node& data = (*cell)["Data"];
        const std::string_view type = data.attribute("Type");
        std::string text = type == "DateTime" ? show_iso_time(data.text()) : data.text();
        if (const auto value = type == "Number" ? parse_number(text) : std::nullopt) {
            text = NumberFormat().show(*value, false);
        }
        const CellSpan span{.columns = 1 + static_cast<std::size_t>(number(cell->attribute("MergeAcross"))),
                            .rows = 1 + static_cast<std::size_t>(number(cell->attribute("MergeDown")))};
        sheet.put(row, column, text, span);
        if (const Node& note = (*cell)["Comment"]) {
            sheet.add_comment(row, column, comment(note.attribute("Author"), {}, {paragraph(note.text())}));
        }
        column += span.columns;
    }
}

}  // namespace

void read_xml_spreadsheet(Package& package) {
    std::optional<Worksheet> sheet;
    std::size_t next_row = 0;
    const auto is_record = [&](const Node& node) {
        if (node.name == "Worksheet") {
            if (sheet) {
                sheet->finish();
            }
            sheet.emplace(node.attribute("Name"), package.draft(), package.budget());
            next_row = 0;
        }
        return sheet && node.name == "Row";
    };
    const auto take = [&](const Node& line) {
        next_row = index_of(line, next_row);
        read_row(line, next_row++, *sheet);
    };
    (void)package.xml("content.xml", {.is_record = is_record, .take = take});
    if (sheet) {
        sheet->finish();
    }
}

}  // namespace recount::office
