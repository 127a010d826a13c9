#include "convert/html/render.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "convert/html/blocks.hpp"
#include "convert/html/code.hpp"
#include "convert/html/hints.hpp"
#include "convert/html/table.hpp"
#include "convert/markup.hpp"

namespace recount::html {
namespace {

using markup::Place;
using markup::Style;

constexpr std::int64_t max_item_number = 999'999'999;  // Markdown allows nine digits.

Style styled(Style style, const Node& element) {
    const Kind kind = element.kind();
    const std::string weight = style_of(element, "font-weight");
    // Editors wrap whole documents in a `b` whose style undoes it.
    style.bold = weight.empty() ? style.bold || kind == Kind::bold
                                : weight.starts_with("bold") || parse_integer(weight).value_or(0) >= 600;
    style.italic = style.italic || kind == Kind::italic || style_of(element, "font-style") == "italic";
    style.struck = style.struck || kind == Kind::struck;
    style.code = style.code || kind == Kind::code;
    return style;
}

/// The text of an element with few nodes in it, and nothing for a larger one.
std::string short_text(const Node& element) {
    return element.descendants().size() <= 4 ? one_line(element.text()) : std::string();
}

std::string tex_of(const Node& math) {
    const Node* note = math.find("annotation");
    return note != nullptr && note->attribute("encoding") == "application/x-tex"
               ? one_line(note->text())
               : one_line(math.attribute("alttext"));
}

class Renderer {
public:
    Renderer(const NodeMap<bool>& dropped, Draft& draft) : dropped_(dropped), blocks_(draft) {}

    void write(const Node& node) {
        element(node, {});
        end_paragraph();
    }

private:
    void visit(const Node& node, Style style) {
        if (!dropped_[node]) {
            element(node, style);
        }
    }

    void children(const Node& parent, Style style) {
        for (const Node& child : parent.children()) {
            visit(child, style);
        }
    }

    void element(const Node& node, Style style) {
        if (node.is_text()) {
            line_.words(node.own_text(), style);
        } else if (is_block(node.kind())) {
            end_paragraph();
            block(node, styled(style, node));
            end_paragraph();
        } else {
            phrase(node, styled(style, node));
        }
    }

    /// A heading or a cell has no room for blocks, so there they become lines.
    void end_paragraph() {
        if (place_ == Place::paragraph) {
            blocks_.block(line_.take());
        } else {
            line_.line_break();
        }
    }

    void phrase(const Node& node, Style style) {
        const std::string_view tag = node.tag();
        if (node.kind() == Kind::line_break) {
            line_.line_break();
        } else if (node.kind() == Kind::image) {
            image(node);
        } else if (node.kind() == Kind::link) {
            link(node, style);
        } else if (tag == "input" && node.attribute("type") == "checkbox") {
            line_.words(node.has_attribute("checked") ? "[x] " : "[ ] ");
        } else if (tag == "math") {
            formula(node, style);
        } else if (tag == "sup") {
            superscript(node, style);
        } else if (tag == "q" || tag == "rt") {
            line_.words(tag == "q" ? "“" : "(", style);
            children(node, style);
            line_.words(tag == "q" ? "”" : ")", style);
        } else if (node.kind() != Kind::unseen) {
            children(node, style);
        }
    }

    void image(const Node& node) {
        // Some pages follow a formula with a picture of it, which they hide from screen readers.
        if (node.attribute("aria-hidden") != "true") {
            line_.image(node.attribute("alt"),
                        node.attribute(node.has_attribute("data-src") ? "data-src" : "src"));
        }
    }

    void link(const Node& node, Style style) {
        const std::string_view target = node.attribute("href");
        if (target.empty() || target.starts_with('#')) {  // Markdown has no anchors to point at.
            const std::string label = short_text(node);
            if (target.empty() ||
                (label != "#" && label != "¶" && label != "§" && label != "↩" && label != "↩︎")) {
                children(node, style);
            }
            return;
        }
        line_.open_link(target);
        children(node, style);
        line_.close_link();
    }

    /// Run into the text before it, a raised number would change that text: 10⁶ would read as 106.
    void superscript(const Node& node, Style style) {
        const std::string text = short_text(node);
        const bool is_number =
            !text.empty() && (is_digit(text.front()) || text.starts_with('-') || text.starts_with("−"));
        const bool is_note = is_number && (node.find("a") != nullptr || node.parent()->kind() == Kind::link);
        line_.words(is_note ? "[" : is_number ? "^" : "", style);
        children(node, style);
        line_.words(is_note ? "]" : "", style);
    }

    void formula(const Node& math, Style style) {
        if (const std::string tex = tex_of(math); tex.empty()) {
            children(math, style);
        } else {
            line_.words(tex, {.code = true});
        }
    }

    void block(const Node& node, Style style) {
        const Kind kind = node.kind();
        if (kind == Kind::list) {
            list(node, style);
        } else if (kind == Kind::item) {
            item(node, "-", style);
        } else if (kind == Kind::preformatted) {
            code(node);
        } else if (place_ == Place::paragraph && kind == Kind::heading) {
            heading(node);
        } else if (place_ == Place::paragraph && kind == Kind::table) {
            table(node, style);
        } else if (place_ == Place::paragraph && kind == Kind::quote) {
            blocks_.open_quote();
            children(node, style);
            end_paragraph();
            blocks_.close();
        } else {
            children(node, style);
        }
    }

    std::string inline_markdown(const Node& node, Place place) {
        place_ = place;
        if (!dropped_[node] || place == Place::heading) {
            children(node, {});
        }
        place_ = Place::paragraph;
        return line_.take(place);
    }

    void heading(const Node& node) {
        // An unclosed heading swallows the paragraphs after it.
        const auto is_paragraph = [](const Node& inner) { return inner.kind() > Kind::block; };
        if (std::ranges::count_if(node.descendants(), is_paragraph) > 1) {
            children(node, {});
        } else if (const std::string text = inline_markdown(node, Place::heading); !text.empty()) {
            blocks_.blocks([&](Draft& draft) { draft.heading(node.tag().back() - '0', text); });
        }
    }

    void code(const Node& pre) {
        const std::string text = code_text(pre, dropped_);
        if (place_ == Place::paragraph) {
            blocks_.blocks([&](Draft& draft) { draft.code(text, code_language(pre)); });
        } else {
            line_.text(text, {.code = true});
        }
    }

    void list(const Node& node, Style style) {
        std::int64_t number = parse_integer(node.attribute("start")).value_or(1);
        std::string marker = "-";
        bool has_item = false;
        for (const Node& child : node.children()) {
            if (child.kind() == Kind::item && !dropped_[child]) {
                number = std::clamp<std::int64_t>(parse_integer(child.attribute("value")).value_or(number), 0,
                                                  max_item_number);
                marker = node.tag() == "ol" ? std::to_string(number++) + "." : "-";
                end_paragraph();
                item(child, marker, style);
                has_item = true;
            } else if (child.kind() == Kind::list && has_item) {  // Editors put a sublist after its item.
                end_paragraph();
                blocks_.reopen_item(marker);
                visit(child, style);
                blocks_.close();
            } else {
                visit(child, style);
            }
        }
        blocks_.end_list();
    }

    void item(const Node& node, const std::string& marker, Style style) {
        if (place_ != Place::paragraph) {
            line_.words(marker == "-" ? "" : marker + " ");
            children(node, style);
            return;
        }
        blocks_.open_item(marker);
        children(node, style);
        end_paragraph();
        blocks_.close();
    }

    void table(const Node& node, Style style) {
        const Table parts = Table::read(node, dropped_);
        if (parts.is_layout(node)) {
            children(node, style);
            return;
        }
        for (const Node* outside : parts.outside) {
            visit(*outside, style);
        }
        end_paragraph();
        Grid grid;
        grid.set_header_rows(parts.header_rows());
        for (const auto& row : parts.rows) {
            grid.next_row();
            for (const Node* cell : row) {
                grid.add(inline_markdown(*cell, Place::cell), span_of(*cell));
            }
        }
        blocks_.blocks([&](Draft& draft) { std::move(grid).write(draft); });
    }

    const NodeMap<bool>& dropped_;
    BlockWriter blocks_;
    markup::Inline line_;
    Place place_ = Place::paragraph;
};

}  // namespace

void render(const Selection& selection, Draft& draft) {
    Renderer renderer(selection.dropped, draft);
    if (selection.headline != nullptr) {
        renderer.write(*selection.headline);
    }
    renderer.write(*selection.body);
}

}  // namespace recount::html
