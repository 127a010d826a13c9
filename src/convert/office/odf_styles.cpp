#include "convert/office/odf_styles.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/office/package.hpp"

namespace recount::office {
namespace {

using xml::Node;

constexpr int max_parent_styles = 16;

ListLevels read_levels(const Node& style) {
    ListLevels levels;
    for (const Node& node : style) {
        const std::string_view format = node.attribute("num-format");
        const int level = number(node.attribute("level"), 1, 1);
        if (format.empty() || level > list_depth) {
            continue;
        }
        std::vector<std::string> shown;
        for (int above = level - number(node.attribute("display-levels"), 1, 1, level); above < level;
             ++above) {
            shown.push_back(fmt::format("%{}", above + 1));
        }
        levels[level - 1] = {
            .numerals = std::string_view("aAiI").contains(format.front()) ? format.front() : '1',
            .start = number(node.attribute("start-value"), 1),
            .pattern = fmt::format("{}{}{}", node.attribute("num-prefix"), join(shown, "."),
                                   node.attribute("num-suffix"))};
    }
    return levels;
}

}  // namespace

void OdfStyles::add(const Node& list) {
    for (const Node& node : list) {
        if (node.name == "outline-style") {
            outline_ = read_levels(node);
        } else if (node.name == "list-style") {
            lists_[std::string(node.attribute("name"))] = read_levels(node);
        } else if (node.name == "style") {
            const Node& text = node["text-properties"];
            const auto stated = [&](std::string_view name, bool (*test)(std::string_view)) {
                const std::string_view value = text.attribute(name);
                return value.empty() ? std::nullopt : std::optional(test(value));
            };
            using Value = std::string_view;
            const bool has_emphasis = list.name == "automatic-styles" || node.attribute("family") == "text";
            Style& style = styles_[std::string(node.attribute("name"))] = {
                .parent = std::string(utf8_prefix(node.attribute("parent-style-name"), 200)),
                .fixed_width = stated("font-name", is_fixed_width),
                .raised = stated(
                    "text-position",
                    [](Value v) { return v.starts_with("super") || v.find_first_of("123456789") == 0; }),
                .hidden = stated("display", [](Value v) { return v == "none"; })};
            if (has_emphasis) {
                style.bold = stated("font-weight", [](Value v) { return v == "bold" || number(v) >= 600; });
                style.italic = stated("font-style", [](Value v) { return v != "normal"; });
                style.struck = stated("text-line-through-style", [](Value v) { return v != "none"; });
            }
        }
    }
}

void OdfStyles::shape(std::string_view style, Block& block) const {
    for (int depth = 0; depth < max_parent_styles && !style.empty() && style != "Subtitle"; ++depth) {
        if (apply_style_name(style, block)) {
            return;
        }
        const auto found = styles_.find(style);
        style = found == styles_.end() ? std::string_view() : found->second.parent;
    }
}

Font OdfStyles::font(std::string_view style, Font font, int depth) const {
    const auto found = styles_.find(style);
    if (found == styles_.end() || depth == max_parent_styles) {
        return font;
    }
    const Style& own = found->second;
    font = this->font(own.parent, font, depth + 1);
    return {.style = {.bold = own.bold.value_or(font.style.bold),
                      .italic = own.italic.value_or(font.style.italic),
                      .struck = own.struck.value_or(font.style.struck),
                      .code = own.fixed_width.value_or(font.style.code)},
            .is_raised = own.raised.value_or(font.is_raised),
            .is_hidden = own.hidden.value_or(font.is_hidden)};
}

const ListLevels& OdfStyles::list(std::string_view style) const {
    static const ListLevels bullets;
    const auto found = lists_.find(style);
    return found == lists_.end() ? bullets : found->second;
}

}  // namespace recount::office
