#include <charconv>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "convert/office/drawing.hpp"
#include "convert/office/number_format.hpp"
#include "convert/office/readers.hpp"
#include "convert/office/workbook.hpp"

namespace recount::office {
namespace {

using xml::Node;

/// Counted from 0.
struct Position {
    std::size_t row = 0;
    std::size_t column = 0;
};

/// Of a reference such as "B12", or of the first cell of a range.
Position position_of(std::string_view reference) {
    std::size_t column = 0;
    std::size_t at = 0;
    for (; at < std::min<std::size_t>(reference.size(), 4) && is_ascii_letter(reference[at]); ++at) {
        column = (column * 26) + (static_cast<unsigned>(reference[at]) & 31U);
    }
    unsigned row = 1;
    std::from_chars(reference.begin() + at, reference.end(), row);
    return {.row = std::max(row, 1U) - 1, .column = std::max<std::size_t>(column, 1) - 1};
}

/// Characters that XML cannot hold are written like "_x000D_".
std::string unescaped(std::string text) {
    constexpr std::size_t escape_size = 7;
    if (!text.contains("_x")) {
        return text;
    }
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned code = 0;
        const char* start = &text[at];
        if (at + escape_size <= text.size() && start[0] == '_' && start[1] == 'x' && start[6] == '_' &&
            std::from_chars(start + 2, start + 6, code, 16).ptr == start + 6 && code < 0xD800) {
            append_code_point(plain, code < ' ' && code != '\n' ? ' ' : code);
            at += escape_size - 1;
        } else {
            plain += *start;
        }
    }
    return plain;
}

/// Without the phonetic hints that Japanese text carries.
std::string rich_text(const Node& holder) {
    std::string text;
    for (const Node& node : holder) {
        text += node.name == "t" ? node.text() : node["t"] && node.name == "r" ? node["t"].text() : "";
    }
    return unescaped(std::move(text));
}

class Workbook {
public:
    Workbook(const Member& workbook, const Node& root)
        : package_(workbook.package()), strings_(package_.options().limits) {
        formats_.count_from_1904(is_true(root["workbookPr"].attribute("date1904")));
        const xml::Document styles = workbook.related_xml("styles");
        for (const Node* format : styles.root()["numFmts"].find_all("numFmt")) {
            formats_.define(number(format->attribute("numFmtId")), format->attribute("formatCode"));
        }
        for (const Node* style : styles.root()["cellXfs"].find_all("xf")) {
            formats_.add_style(number(style->attribute("numFmtId")));
        }
        (void)workbook.related_xml("sharedStrings",
                                   {.is_record = [](const Node& node) { return node.name == "si"; },
                                    .take = [&](const Node& node) { strings_.add(rich_text(node)); }});
        const xml::Document people = workbook.related_xml("person");
        for (const Node& person : people.root()) {
            people_[std::string(person.attribute("id"))] = person.attribute("displayName");
        }
    }

    void write_sheet(std::string_view name, const Member& member) {
        Worksheet sheet(name, package_.draft(), package_.budget());
        std::size_t next_row = 0;
        const auto is_record = [](const Node& node) {
            return node.name == "row" || node.name == "mergeCell" || node.name == "hyperlink";
        };
        const auto take = [&](const Node& node) {
            if (node.name == "row") {
                const std::size_t row =
                    number(node.attribute("r"), 0) > 0 ? number(node.attribute("r")) - 1 : next_row;
                read_row(node, row, sheet);
                next_row = row + 1;
            } else {
                read_range(node, member, sheet);
            }
        };
        if (member.xml({.is_record = is_record, .take = take}).root()["oleObjects"]) {
            warn_of_object(package_.draft());
        }
        for (const std::string& drawing : member.related("drawing")) {
            const Member source(package_, drawing);
            read_drawing(source.xml().root(), source, sheet);
        }
        read_comments(member, sheet);
        sheet.finish();
    }

private:
    void read_row(const Node& node, std::size_t row, Worksheet& sheet) {
        std::size_t column = 0;
        for (const Node& cell : node) {
            if (cell.name == "c") {
                const std::string_view reference = cell.attribute("r");
                column = reference.empty() ? column : position_of(reference).column;
                if (cell.first != nullptr) {
                    sheet.put(row, column, cell_text(cell));
                }
                ++column;
            }
        }
    }

    std::string cell_text(const Node& cell) {
        const std::string_view type = cell.attribute("t");
        std::string value = cell["v"].text();
        if (const Node& text = cell["is"]) {
            return rich_text(text);
        }
        if (value.empty() && cell["f"] && !(type == "str" && cell["v"])) {
            package_.draft().warn(
                "Some formulas were saved without their values, and are shown as formulas.");
            return "=" + cell["f"].text();
        }
        if (value.empty()) {
            return value;
        }
        if (type == "s") {
            return std::string(strings_[number(value)]);
        }
        if (type == "b") {
            return is_true(value) ? "TRUE" : "FALSE";
        }
        if (const auto figure = type.empty() || type == "n" ? parse_number(value) : std::nullopt) {
            return formats_.show(*figure, number(cell.attribute("s")));
        }
        return type == "d" ? show_iso_time(value) : unescaped(std::move(value));
    }

    static void read_range(const Node& node, const Member& member, Worksheet& sheet) {
        const std::string_view range = node.attribute("ref");
        const Position first = position_of(range);
        const Position last = position_of(range.substr(range.find(':') + 1));
        if (node.name == "hyperlink") {
            sheet.cells().link(first.row, first.column, member.address(node));
        } else if (last.row >= first.row && last.column >= first.column) {
            sheet.cells().merge(
                first.row, first.column,
                {.columns = last.column - first.column + 1, .rows = last.row - first.row + 1});
        }
    }

    void read_drawing(const Node& parent, const Member& member, Worksheet& sheet) {
        for (const Node& node : parent) {
            if (node.name == "txBody") {
                sheet.add(read_text_body(node, member));
            } else if (node.name == "graphicData") {
                sheet.add(read_graphic(node, member, ChartData::omit));
            } else if (node.name == "pic") {
                Block picture;
                add_picture(description_of(node.find("cNvPr")), picture, package_.draft());
                sheet.add({std::move(picture)});
            } else {
                read_drawing(content_of(node), member, sheet);
            }
        }
    }

    void read_comments(const Member& member, Worksheet& sheet) {
        const auto add = [&](const Node& node, std::string_view author) {
            const Position cell = position_of(node.attribute("ref"));
            const std::string text = node.name == "comment" ? rich_text(node["text"]) : node["text"].text();
            const std::optional<Time> time = parse_time(node.attribute("dT"));
            sheet.add_comment(cell.row, cell.column, comment(author, time, {paragraph(text)}));
        };
        // A thread is also saved as a plain comment, for older programs.
        std::set<std::string_view> threaded;
        const xml::Document threads = member.related_xml("threadedComment");
        for (const Node* message : threads.root().find_all("threadedComment")) {
            threaded.insert(message->attribute("ref"));
            add(*message, people_[std::string(message->attribute("personId"))]);
        }
        const xml::Document comments = member.related_xml("comments");
        std::vector<std::string> authors;
        for (const Node* author : comments.root().find_all("author")) {
            authors.push_back(author->text());
        }
        for (const Node* note : comments.root().find_all("comment")) {
            const auto author = static_cast<std::size_t>(number(note->attribute("authorId")));
            if (!threaded.contains(note->attribute("ref"))) {
                add(*note, author < authors.size() ? authors[author] : std::string_view());
            }
        }
    }

    Package& package_;
    SharedStrings strings_;
    CellFormats formats_;
    std::map<std::string, std::string> people_;
};

}  // namespace

void read_xlsx(const Member& workbook) {
    const xml::Document list = workbook.xml();
    Workbook book(workbook, list.root());
    for (const Node* sheet : list.root()["sheets"].find_all("sheet")) {
        if (const std::string_view name = workbook.target(*sheet);
            !name.empty()) {  // Macro modules have none.
            book.write_sheet(sheet->attribute("name"), Member(workbook.package(), std::string(name)));
        }
    }
}

}  // namespace recount::office
