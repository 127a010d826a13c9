#include "convert/office/drawing.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/office/equation.hpp"
#include "convert/office/numbering.hpp"

namespace recount::office {
namespace {

using xml::Node;

void read_runs(const Node& parent, const Member& member, Block& block) {
    for (const Node& node : parent) {
        if (node.name == "r" || node.name == "fld") {
            const Node& look = node["rPr"];
            const std::string_view address = member.address(look["hlinkClick"]);
            block.start_link(address);
            block.add(node["t"].text(),
                      {.style = {.bold = is_true(look.attribute("b")),
                                 .italic = is_true(look.attribute("i")),
                                 .struck = look.attribute("strike").ends_with("lStrike"),
                                 .code = is_fixed_width(look["latin"].attribute("typeface"))},
                       .is_raised = look.attribute("baseline").find_first_of("123456789") == 0});
            if (!address.empty()) {
                block.end_link();
            }
        } else if (node.name == "br") {
            block.add("\n");
        } else if (node.name == "oMath") {
            block.add_markdown(office_equation(node));
        } else {
            read_runs(content_of(node), member, block);
        }
    }
}

/// The element that gives a paragraph its bullet or number, or says that it has none.
const Node* find_bullet(const Node& properties) {
    for (const Node& node : properties) {
        if (node.name == "buNone" || node.name == "buChar" || node.name == "buAutoNum" ||
            node.name == "buBlip") {
            return &node;
        }
    }
    return nullptr;
}

/// Of a scheme such as "alphaLcParenR".
ListLevel numbered_level(const Node& bullet, int level) {
    const std::string_view scheme = bullet.attribute("type");
    const bool is_upper = scheme.contains("Uc");
    const char letter = is_upper ? 'A' : 'a';
    const char roman = is_upper ? 'I' : 'i';
    return {.numerals = scheme.starts_with("alpha")   ? letter
                        : scheme.starts_with("roman") ? roman
                                                      : '1',
            .start = number(bullet.attribute("startAt"), 1),
            .pattern = fmt::format("{}%{}{}", scheme.ends_with("ParenBoth") ? "(" : "", level + 1,
                                   scheme.contains("Paren") ? ")" : ".")};
}

Block read_table(const Node& source, const Member& member) {
    Table table;
    std::size_t row = 0;
    for (const Node* line : source.find_all("tr")) {
        std::size_t column = 0;
        for (const Node* cell : line->find_all("tc")) {
            if (!is_true(cell->attribute("hMerge")) && !is_true(cell->attribute("vMerge"))) {
                table.add(
                    {.row = row,
                     .column = column,
                     .span = {.columns = static_cast<std::size_t>(number(cell->attribute("gridSpan"), 1, 1)),
                              .rows = static_cast<std::size_t>(number(cell->attribute("rowSpan"), 1, 1))},
                     .blocks = read_text_body((*cell)["txBody"], member)});
            }
            ++column;
        }
        ++row;
    }
    return as_block(std::move(table));
}

/// SmartArt is a tree of points, which becomes a nested list.
Blocks read_diagram(const Node& model, const Member& member) {
    std::map<std::string_view, const Node*> points;
    for (const Node* point : model["ptLst"].find_all("pt")) {
        points[point->attribute("modelId")] = point;
    }
    std::map<std::string_view, std::multimap<int, std::string_view>> children;
    for (const Node* link : model["cxnLst"].find_all("cxn")) {
        if (const std::string_view type = link->attribute("type"); type.empty() || type == "parOf") {
            children[link->attribute("srcId")].emplace(-number(link->attribute("srcOrd")),
                                                       link->attribute("destId"));
        }
    }
    // The root comes first in the file, so all that hangs from it is taken before any stray point.
    std::vector<std::pair<std::string_view, int>> pending;
    for (const Node* point : model["ptLst"].find_all("pt")) {
        pending.emplace_back(point->attribute("modelId"), 0);
    }
    std::ranges::reverse(pending);
    Blocks items;
    while (!pending.empty()) {
        const auto [id, depth] = pending.back();
        pending.pop_back();
        if (const auto point = points.extract(id)) {
            items.push_back(paragraph(one_line(plain(read_text_body((*point.mapped())["t"], member)))));
            items.back().kind = Block::Kind::item;
            items.back().level = depth;
            for (const auto& [order, child] : children[id]) {
                pending.emplace_back(child, depth + 1);
            }
        }
    }
    return items;
}

}  // namespace

Blocks read_text_body(const Node& body, const Member& member, std::span<const Node* const> list_styles) {
    Blocks blocks;
    ListLevels levels;
    ListCounter counter;
    const Node& own_style = body["lstStyle"];
    for (const Node* source : body.find_all("p")) {
        Block& block = blocks.emplace_back();
        read_runs(*source, member, block);
        const int level = number((*source)["pPr"].attribute("lvl"), 0, 0, list_depth - 1);
        const std::string key = fmt::format("lvl{}pPr", level + 1);
        const Node* bullet = find_bullet((*source)["pPr"]);
        bullet = bullet != nullptr ? bullet : find_bullet(own_style[key]);
        for (const Node* style : list_styles) {
            bullet = bullet != nullptr ? bullet : find_bullet((*style)[key]);
        }
        if (!block.has_words()) {
            continue;
        }
        const bool is_numbered = bullet != nullptr && bullet->name == "buAutoNum";
        const ListLevel format = is_numbered ? numbered_level(*bullet, level) : ListLevel();
        if (format.pattern != levels[level].pattern || format.start != levels[level].start) {
            counter.restart(level, format.start);
        }
        levels[level] = format;
        block.label = counter.next(levels, level);
        block.level = level;
        block.kind = bullet == nullptr || bullet->name == "buNone" ? Block::Kind::text : Block::Kind::item;
    }
    return blocks;
}

Blocks read_graphic(const Node& data, const Member& member, ChartData chart_data) {
    Package& package = member.package();
    if (const Node& table = data["tbl"]) {
        Blocks blocks;
        blocks.push_back(read_table(table, member));
        return blocks;
    }
    if (const Node& chart = data["chart"]) {
        return read_chart(package.xml(member.target(chart)).root(), chart_data);
    }
    if (const Node& diagram = data["relIds"]) {
        return read_diagram(package.xml(member.target(diagram, "dm")).root(), member);
    }
    if (data.find("oleObj")) {
        warn_of_object(package.draft());
    }
    return {};
}

std::string_view description_of(const Node& properties) {
    return properties.attribute(properties.attribute("descr").empty() ? "title" : "descr");
}

}  // namespace recount::office
