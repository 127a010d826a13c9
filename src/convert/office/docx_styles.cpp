#include "convert/office/docx_styles.hpp"

#include "base/text.hpp"

namespace recount::office {
namespace {

using xml::Node;

constexpr int max_inheritance = 32;
constexpr int body_outline_level = 9;

int level_number(std::string_view text) {
    return number(text, 0, 0, list_depth - 1);
}

void apply_font(const Node& properties, Font& font) {
    for (const Node& property : properties) {
        const std::string_view name = property.name;
        if (name == "b") {
            font.style.bold = is_on(property);
        } else if (name == "i") {
            font.style.italic = is_on(property);
        } else if (name == "strike" || name == "dstrike") {
            font.style.struck = is_on(property) || (name == "dstrike" && font.style.struck);
        } else if (name == "vanish") {
            font.is_hidden = is_on(property);
        } else if (name == "vertAlign") {
            font.is_raised = property.attribute("val") == "superscript";
        } else if (name == "rFonts" && !property.attribute("ascii").empty()) {
            font.style.code = is_fixed_width(property.attribute("ascii"));
        }
    }
}

ListLevel read_level(const Node& level) {
    static const std::map<std::string_view, char> numerals{{"lowerLetter", 'a'},
                                                           {"upperLetter", 'A'},
                                                           {"lowerRoman", 'i'},
                                                           {"upperRoman", 'I'},
                                                           {"decimalZero", '0'}};
    const std::string_view format = level.find("numFmt").attribute("val");
    const auto found = numerals.find(format);
    std::string pattern(format == "bullet" ? "" : utf8_prefix(value_of(level, "lvlText"), 100));
    return {.numerals = found == numerals.end() ? '1' : found->second,
            .start = number(value_of(level, "start")),
            .pattern = format == "none" && pattern.contains('%') ? "" : std::move(pattern),
            .is_all_decimal = is_on(level["isLgl"])};
}

}  // namespace

bool is_on(const Node& property) {
    return property && (property.attribute("val").empty() || is_true(property.attribute("val")));
}

DocxStyles::DocxStyles(const Member& document)
    // The hundreds of latent styles say nothing about the text.
    : styles_xml_(document.related_xml(
          "styles", {.is_record = [](const Node& node) { return node.name == "lsdException"; },
                     .take = [](const Node& /*unused*/) {}})),
      lists_xml_(document.related_xml("numbering")),
      budget_(document.package().budget()) {
    for (const Node* node : styles_xml_.root().find_all("style")) {
        style_nodes_[node->attribute("styleId")] = node;
    }
    for (const Node& node : lists_xml_.root()) {
        if (node.name == "num") {
            list_nodes_[number(node.attribute("numId"))] = &node;
        } else if (node.name == "abstractNum") {
            definition_nodes_[number(node.attribute("abstractNumId"))] = &node;
            if (const Node& link = node["styleLink"]) {
                definition_of_style_[link.attribute("val")] = &node;
            }
        }
    }
}

void DocxStyles::apply_paragraph(const Node& properties, Style& style) {
    if (const Node& outline = properties["outlineLvl"]; outline && style.kind != Block::Kind::title) {
        const int level = number(outline.attribute("val"), body_outline_level, 0, body_outline_level);
        if (level < body_outline_level) {
            style.kind = Block::Kind::heading;
            style.level = level + 1;
        } else if (style.kind == Block::Kind::heading) {
            style.kind = Block::Kind::text;
        }
    }
    if (const Node& id = properties["numPr"]["numId"]) {
        style.list = number(id.attribute("val"));
    }
    if (const Node& level = properties["numPr"]["ilvl"]) {
        style.list_level = level_number(level.attribute("val"));
    }
}

const DocxStyles::Style& DocxStyles::style(std::string_view id, int depth) {
    if (const auto known = styles_.find(id); known != styles_.end()) {
        return known->second;
    }
    const auto found = style_nodes_.find(id);
    const Node missing;
    const Node& node = found == style_nodes_.end() ? missing : *found->second;
    Style read =
        node["basedOn"] && depth < max_inheritance ? style(value_of(node, "basedOn"), depth + 1) : Style();
    const std::string_view name = node["name"] ? value_of(node, "name") : id;
    // Subtitles and the like are based on the title, and are not the title.
    read.kind = read.kind == Block::Kind::title ? Block::Kind::text : read.kind;
    apply_paragraph(node["pPr"], read);
    if (Block named; apply_style_name(name, named)) {
        read.kind = named.kind;
        read.level = named.level;
    } else if (name == "Subtitle") {
        read.kind = Block::Kind::text;
    } else if (name.starts_with("List ") && is_digit(name.back())) {
        read.extra_depth = name.back() - '1';
    }
    apply_font(node["rPr"], read.font);
    return styles_[std::string(id)] = read;
}

DocxStyles::Definition& DocxStyles::definition(const Node& source) {
    const auto [entry, is_new] = definitions_.try_emplace(&source);
    Definition& read = entry->second;
    for (const Node* level : is_new ? source.find_all("lvl") : std::vector<const Node*>()) {
        const int index = level_number(level->attribute("ilvl"));
        read.levels[index] = read_level(*level);
        if (const Node& style = (*level)["pStyle"]) {
            read.level_of_style[style.attribute("val")] = index;
        }
    }
    return read;
}

DocxStyles::List* DocxStyles::list(int id) {
    if (const auto known = lists_.find(id); known != lists_.end()) {
        return &known->second;
    }
    const auto node = list_nodes_.extract(id);
    const auto source = node ? definition_nodes_.find(number(value_of(*node.mapped(), "abstractNumId")))
                             : definition_nodes_.end();
    if (source == definition_nodes_.end()) {
        return nullptr;
    }
    budget_.spend(sizeof(List) + sizeof(Definition));
    const auto linked = definition_of_style_.find(value_of(*source->second, "numStyleLink"));
    Definition& shared = definition(linked == definition_of_style_.end() ? *source->second : *linked->second);
    List& read = lists_[id] = {.definition = &shared, .levels = shared.levels};
    for (const Node* change : node.mapped()->find_all("lvlOverride")) {
        const int index = level_number(change->attribute("ilvl"));
        if (const Node& level = (*change)["lvl"]) {
            read.levels[index] = read_level(level);
        }
        if (const Node& start = (*change)["startOverride"]) {
            read.restarts[index] = number(start.attribute("val"));
        }
    }
    return &read;
}

void DocxStyles::shape(const Node& properties, Block& block) {
    const std::string_view id = value_of(properties, "pStyle");
    Style own = style(id);
    apply_paragraph(properties, own);
    block.kind = own.kind;
    block.level = own.level;
    List* numbered = own.list.value_or(0) == 0 ? nullptr : list(*own.list);
    if (numbered == nullptr) {
        return;
    }
    const auto& level_of_style = numbered->definition->level_of_style;
    const auto linked = level_of_style.find(id);
    const int level = own.list_level.value_or(linked == level_of_style.end() ? 0 : linked->second);
    if (const auto restart = numbered->restarts.extract(level)) {
        numbered->definition->counter.restart(level, restart.mapped());
    }
    block.make_item(level > 0 ? level : own.extra_depth,
                    numbered->definition->counter.next(numbered->levels, level));
}

Font DocxStyles::paragraph_font(const Node& properties) {
    const Font& font = style(value_of(properties, "pStyle")).font;
    return {.style = {.code = font.style.code}, .is_hidden = font.is_hidden};
}

Font DocxStyles::run_font(const Node& properties, Font font) {
    if (const Node& id = properties["rStyle"]) {
        const Font& named = style(id.attribute("val")).font;
        const bool is_code = font.style.code || named.style.code;
        font = {.style = named.style,
                .is_raised = named.is_raised,
                .is_hidden = font.is_hidden || named.is_hidden};
        font.style.code = is_code;
    }
    apply_font(properties, font);
    return font;
}

}  // namespace recount::office
