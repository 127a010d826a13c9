#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "convert/office/block.hpp"
#include "convert/office/numbering.hpp"
#include "convert/office/package.hpp"

namespace recount::office {

/// The value of a WordprocessingML property, such as `<w:pStyle w:val="Title"/>`.
[[nodiscard]] inline std::string_view value_of(const xml::Node& properties, std::string_view name) {
    return properties[name].attribute("val");
}

/// Whether a property such as `<w:b/>` is there, and not switched off.
[[nodiscard]] bool is_on(const xml::Node& property);

/// A Word document's styles and lists.
class DocxStyles {
public:
    explicit DocxStyles(const Member& document);

    /// Sets the kind, level and number of a paragraph with these properties, and counts it in its list.
    void shape(const xml::Node& properties, Block& block);
    /// What a paragraph's style gives to its runs.
    [[nodiscard]] Font paragraph_font(const xml::Node& properties);
    [[nodiscard]] Font run_font(const xml::Node& properties, Font font);

private:
    /// With all that it inherits.
    struct Style {
        Block::Kind kind = Block::Kind::text;
        int level = 0;
        std::optional<int> list;
        std::optional<int> list_level;
        int extra_depth = 0;  ///< "List Bullet 2" is a list of its own that only looks nested.
        Font font;
    };

    struct Definition {
        ListLevels levels;
        std::map<std::string_view, int> level_of_style;
        ListCounter counter;
    };

    /// Lists with one definition go on counting from each other, unless one restarts.
    struct List {
        Definition* definition = nullptr;
        ListLevels levels;
        std::map<int, int> restarts;
    };

    static void apply_paragraph(const xml::Node& properties, Style& style);
    const Style& style(std::string_view id, int depth = 0);
    Definition& definition(const xml::Node& source);
    List* list(int id);

    xml::Document styles_xml_;
    xml::Document lists_xml_;
    std::map<std::string_view, const xml::Node*> style_nodes_;
    std::map<std::string, Style, std::less<>> styles_;
    std::map<int, const xml::Node*> definition_nodes_;
    std::map<std::string_view, const xml::Node*> definition_of_style_;
    std::map<int, const xml::Node*> list_nodes_;
    std::map<const xml::Node*, Definition> definitions_;
    std::map<int, List> lists_;
    Budget& budget_;
};

}  // namespace recount::office
