#include "convert/html/measure.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount::html {
namespace {

constexpr std::int64_t sentence_bytes = 50;
constexpr std::int64_t max_teaser_bytes = 400;

/// The text that a block holds itself, outside the blocks within it.
struct Line {
    std::int64_t text = 0;
    std::int64_t linked = 0;
};

class Measurer {
public:
    Measurer(const Node& root, const NodeMap<bool>& dropped) : dropped_(dropped), measures_(root) {
        Line line;
        visit(root, line, false);
    }
    NodeMap<Measure> take() && { return std::move(measures_); }

private:
    /// Returns whether there is a heading inside that links to another page.
    bool visit(const Node& node, Line& outer, bool in_link) {
        Measure& total = measures_[node];
        if (node.is_text()) {
            total.text = std::ranges::count_if(node.own_text(), [](char c) { return !is_space(c); });
            total.linked = in_link ? total.text : 0;
            outer.text += total.text;
            outer.linked += total.linked;
            return false;
        }
        if (const std::string_view target = node.attribute("href");
            node.kind() == Kind::link && !target.empty()) {
            in_link = in_link || !target.starts_with('#') || target.size() == 1;
            total.links = 1;
        }
        Line own;
        bool has_linked_heading = false;
        for (const Node& child : node.children()) {
            if (child.kind() != Kind::unseen && !dropped_[child]) {
                has_linked_heading |= visit(child, is_block(node.kind()) ? own : outer, in_link);
                add_child(total, child);
            }
        }
        add_line(total, node.kind(), own);
        if (has_linked_heading && total.prose < max_teaser_bytes) {  // A summary of another page.
            total.menu += total.prose;
            total.prose = total.density = 0;
        }
        return has_linked_heading || (node.kind() == Kind::heading && total.linked * 2 > total.text);
    }

    void add_child(Measure& total, const Node& child) {
        const Measure& part = measures_[child];
        total.text += part.text;
        total.linked += part.linked;
        total.prose += part.prose;
        total.menu += part.menu;
        total.links += part.links;
        // Each container on the way up halves it; paragraphs, lists and inline wrappers pass it on.
        const bool is_container =
            child.kind() == Kind::block || child.kind() >= Kind::table || child.kind() == Kind::item;
        total.density += is_container ? part.density / 2 : part.density;
    }

    static void add_line(Measure& total, Kind kind, Line line) {
        const std::int64_t plain = line.text - line.linked;
        std::int64_t prose = 0;
        if (line.linked > plain && plain < sentence_bytes * 2) {
            total.menu += line.text;
        } else if (kind == Kind::preformatted || (plain >= sentence_bytes && kind != Kind::heading)) {
            prose = plain;
        } else if (kind == Kind::paragraph || kind == Kind::item || kind == Kind::term ||
                   kind == Kind::cell) {
            prose = plain / 2;
        }
        total.prose += prose;
        total.density += prose;
    }

    const NodeMap<bool>& dropped_;
    NodeMap<Measure> measures_;
};

}  // namespace

NodeMap<Measure> measure(const Node& root, const NodeMap<bool>& dropped) {
    return Measurer(root, dropped).take();
}

}  // namespace recount::html
