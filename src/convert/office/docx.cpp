#include <charconv>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/html/html.hpp"
#include "convert/office/docx_styles.hpp"
#include "convert/office/drawing.hpp"
#include "convert/office/equation.hpp"
#include "convert/office/readers.hpp"
#include "convert/office/writer.hpp"
#include "convert/rtf/rtf.hpp"

namespace recount::office {
namespace {

using xml::Node;

/// What accepting the tracked changes removes, and the prompt in a form field that nobody filled in.
bool is_absent_from_docx(const Node& node) {
    return node.name == "del" || node.name == "moveFrom" || node.name.ends_with("Pr") ||
           (node.name == "sdt" && is_on(node["sdtPr"]["showingPlcHdr"]));
}

/// The rows of a table or the cells of a row, which content controls may wrap.
void gather(const Node& parent, std::string_view name, std::vector<const Node*>& found) {
    for (const Node& node : parent) {
        if (node.name == name) {
            found.push_back(&node);
        } else if (node.name == "sdt" || node.name == "sdtContent" || node.name == "customXml" ||
                   node.name == "ins") {
            gather(node, name, found);
        }
    }
}

std::vector<const Node*> parts_of(const Node& parent, std::string_view name) {
    std::vector<const Node*> found;
    gather(parent, name, found);
    return found;
}

std::string symbol_of(const Node& node) {
    const std::string_view hex = node.attribute("char");
    unsigned code = ' ';
    std::from_chars(hex.begin(), hex.end(), code, 16);
    const std::string shown = symbol(node.attribute("font"), code);
    return shown.empty() ? "•" : shown;
}

/// What a check box or a drop-down list of an old form shows.
std::string form_value(const Node& form) {
    if (const Node& box = form["checkBox"]) {
        return is_on(box[box["checked"] ? "checked" : "default"]) ? "☒" : "☐";
    }
    const std::vector<const Node*> entries = form["ddList"].find_all("listEntry");
    const auto chosen = static_cast<std::size_t>(number(value_of(form["ddList"], "result")));
    return std::string(chosen < entries.size() ? entries[chosen]->attribute("val") : "");
}

/// Footnotes, endnotes or comments by their IDs. Each is taken out at its first mention.
using Asides = std::map<std::string, Block, std::less<>>;

/// Reads the text of one member: the body, a header, or the notes.
class Story {
public:
    Story(const Member& member, DocxStyles& styles) : member_(member), styles_(styles) {}

    void read_block(const Node& node, Blocks& blocks) {
        if (node.name == "p") {
            read_paragraph(node, blocks);
        } else if (node.name == "tbl") {
            blocks.push_back(read_table(node));
        } else if (node.name == "altChunk") {
            warn_of_object(draft());
        } else if (!is_absent_from_docx(node)) {
            for (const Node& child : content_of(node)) {
                read_block(child, blocks);
            }
        }
    }

    Blocks read_blocks(const Node& parent) {
        Block outer = std::exchange(unfinished_, {});
        Blocks blocks;
        for (const Node& node : parent) {
            read_block(node, blocks);
        }
        blocks.push_back(std::exchange(unfinished_, std::move(outer)));
        return blocks;
    }

    Block take_unfinished() { return std::exchange(unfinished_, {}); }

    Asides footnotes;
    Asides endnotes;
    Asides comments;

private:
    Draft& draft() { return member_.package().draft(); }

    void read_paragraph(const Node& node, Blocks& blocks) {
        const Node& properties = node["pPr"];
        Block block = take_unfinished();
        read_inline(node, styles_.paragraph_font(properties), block);
        if (properties["rPr"]["del"] || properties["rPr"]["moveFrom"]) {  // It runs on into the next one.
            unfinished_ = std::move(block);
            return;
        }
        styles_.shape(properties, block);
        blocks.push_back(std::move(block));
    }

    void read_inline(const Node& parent, const Font& font, Block& block) {
        for (const Node& node : parent) {
            if (node.name == "r") {
                read_run(node, styles_.run_font(node["rPr"], font), block);
            } else if (node.name == "hyperlink" || node.name == "fldSimple") {
                read_link(node, font, block);
            } else if (node.name == "oMath") {
                block.add_markdown(office_equation(node));
                block.add(parent.name == "oMathPara" ? "\n" : "");
            } else if (!is_absent_from_docx(node)) {
                read_inline(content_of(node), font, block);
            }
        }
    }

    void read_link(const Node& node, const Font& font, Block& block) {
        std::string target = field_link(node.attribute("instr")).append(member_.address(node));
        if (const std::string_view place = node.attribute("anchor"); !place.empty()) {
            target.append("#").append(place);
        }
        block.has_page_number = block.has_page_number || is_page_field(node.attribute("instr"));
        block.start_link(target);
        read_inline(node, font, block);
        if (!target.empty()) {
            block.end_link();
        }
    }

    void read_run(const Node& run, const Font& font, Block& block) {
        for (const Node& node : run) {
            const std::string_view name = node.name;
            if (name == "t" && font.is_hidden) {
                warn_of_hidden_text(draft());
            } else if (name == "t") {
                block.add(node.text(), font);
            } else if (name == "tab" || name == "ptab") {
                block.add("\t", font);
            } else if (name == "br" || name == "cr") {
                block.add("\n", font);
            } else if (name == "noBreakHyphen" || name == "sym") {
                block.add(name == "sym" ? symbol_of(node) : "-", font);
            } else if (name == "fldChar" || name == "instrText") {
                read_field_part(node, block);
            } else if (name.ends_with("Reference")) {
                read_reference(node, block);
            } else if (name == "drawing" || name == "pict" || name == "object") {
                read_drawing(node, block);
            } else if (name == "ruby") {
                read_inline(node["rubyBase"], font, block);
            } else if (name == "AlternateContent") {
                read_run(content_of(node), font, block);
            }
        }
    }

    /// A field is its code and then its result, which is ordinary text.
    void read_field_part(const Node& node, Block& block) {
        const std::string_view type = node.attribute("fldCharType");
        if (type == "begin") {
            field_codes_.emplace_back();
            block.add(form_value(node["ffData"]));
        } else if (field_codes_.empty()) {
            return;
        } else if (type == "separate") {
            std::string& code = field_codes_.back();
            block.has_page_number = block.has_page_number || is_page_field(code);
            const std::string target = field_link(code);
            block.start_link(target);
            code = target.empty() ? "" : "link";
        } else if (type == "end") {
            block.has_page_number = block.has_page_number || is_page_field(field_codes_.back());
            if (field_codes_.back() == "link") {
                block.end_link();
            }
            field_codes_.pop_back();
        } else {
            field_codes_.back() += node.text();
        }
    }

    void read_reference(const Node& node, Block& block) {
        const bool is_comment = node.name == "commentReference";
        Asides& asides = is_comment ? comments : node.name == "endnoteReference" ? endnotes : footnotes;
        auto aside = asides.extract(std::string(node.attribute("id")));
        if (aside && is_comment) {
            block.inside.push_back(std::move(aside.mapped()));
        } else if (aside) {
            block.add_note(++note_count_, std::move(aside.mapped().inside));
        }
    }

    void read_drawing(const Node& parent, Block& block, std::string_view description = {}) {
        for (const Node& node : parent) {
            const std::string_view name = node.name;
            if (name == "docPr") {
                description = description_of(node);
            } else if (name == "txbxContent") {
                block.anchor(read_blocks(node));
            } else if (name == "txBody") {
                block.anchor(read_text_body(node, member_));
            } else if (name == "pic") {
                const std::string_view own = description_of(node.find("cNvPr"));
                add_picture(description.empty() || parent.name != "graphicData" ? own : description, block,
                            draft());
            } else if (name == "imagedata") {
                add_picture(parent.attribute("alt"), block, draft());
            } else if (name == "textpath") {  // WordArt and watermarks.
                block.inside.push_back(paragraph(node.attribute("string")));
            } else if (name == "OLEObject") {
                warn_of_object(draft());
            } else {
                block.anchor(name == "graphicData" ? read_graphic(node, member_) : Blocks());
                read_drawing(content_of(node), block, description);
            }
        }
    }

    Block read_table(const Node& node) {
        Table table;
        std::size_t row = 0;
        for (const Node* line : parts_of(node, "tr")) {
            const Node& properties = (*line)["trPr"];
            if (properties["del"]) {
                continue;
            }
            table.header_rows += table.header_rows == row && is_on(properties["tblHeader"]) ? 1 : 0;
            std::size_t column = number(value_of(properties, "gridBefore"));
            for (const Node* cell : parts_of(*line, "tc")) {
                column += read_cell(*cell, row, column, table);
            }
            ++row;
        }
        return as_block(std::move(table));
    }

    /// Returns how many columns it covers.
    std::size_t read_cell(const Node& cell, std::size_t row, std::size_t column, Table& table) {
        const Node& properties = cell["tcPr"];
        const std::size_t columns = number(value_of(properties, "gridSpan"), 1, 1);
        const auto continues = [&](std::string_view merge) {
            return properties[merge] && value_of(properties, merge) != "restart" && !cell.find("t");
        };
        if (continues("vMerge")) {
            table.extend_down(row, column);
        } else if (continues("hMerge") && !table.cells.empty()) {
            table.cells.back().span.columns += columns;
        } else {
            table.add(
                {.row = row, .column = column, .span = {.columns = columns}, .blocks = read_blocks(cell)});
        }
        return columns;
    }

    const Member& member_;
    DocxStyles& styles_;
    Block unfinished_;
    std::vector<std::string> field_codes_;
    int note_count_ = 0;
};

Asides read_asides(const Member& document, std::string_view type, DocxStyles& styles) {
    Asides asides;
    for (const std::string& name : document.related(type)) {
        const Member member(document.package(), name);
        const xml::Document list = member.xml();
        Story story(member, styles);
        for (const Node& node : list.root()) {
            const std::optional<Time> time =
                parse_time(node.attribute("date"), document.package().options().zone);
            asides[std::string(node.attribute("id"))] =
                comment(node.attribute("author"), time, story.read_blocks(node));
        }
    }
    return asides;
}

/// Programs that generate Word files often paste in HTML or RTF, for Word to convert on opening.
void write_pasted(const Node& chunk, const Member& document) {
    Package& package = document.package();
    const std::string_view name = document.target(chunk);
    const std::string bytes = package.read(name);
    if (bytes.starts_with(rtf::magic)) {
        rtf::write(bytes, package.draft());
    } else if (file_extension(name).contains("htm") || bytes.starts_with('<')) {
        html::write(decode_text(bytes), package.draft());
    } else {
        warn_of_object(package.draft());
    }
}

}  // namespace

void read_docx(const Member& document) {
    DocxStyles styles(document);
    Story body(document, styles);
    body.footnotes = read_asides(document, "footnotes", styles);
    body.endnotes = read_asides(document, "endnotes", styles);
    body.comments = read_asides(document, "comments", styles);
    Writer writer(document.package().draft());
    const auto is_in_body = [](const Node& node) {
        return node.parent != nullptr && node.parent->name == "body";
    };
    const auto write = [&](const Node& node) {
        Blocks blocks;
        if (node.name == "altChunk") {
            writer.flush();
            write_pasted(node, document);
        } else {
            body.read_block(node, blocks);
        }
        writer.write(std::move(blocks));
    };
    (void)document.xml({.is_record = is_in_body, .take = write});
    writer.write(body.take_unfinished());
    for (auto& [id, unanchored] : body.comments) {
        writer.write(std::move(unanchored));
    }
    for (const std::string_view type : {"header", "footer"}) {
        for (const std::string& name : document.related(type)) {
            const Member member(document.package(), name);
            writer.write_running_text(Story(member, styles).read_blocks(member.xml().root()));
        }
    }
    writer.finish();
}

}  // namespace recount::office
