#include "convert/html/selection.hpp"

#include <algorithm>

#include "convert/html/article.hpp"
#include "convert/html/hints.hpp"
#include "convert/html/measure.hpp"

namespace recount::html {
namespace {

/// Fewer links than this around the text, and the page is a document rather than part of a site.
constexpr std::int64_t site_links = 10;
constexpr std::int64_t least_article_bytes = 150;
constexpr std::int64_t least_unclaimed_article_bytes = 500;

bool is_main(const Node& node) {
    return node.tag() == "main" || node.attribute("role") == "main";
}

bool is_in_article(const Node& node) {
    const Node* outer = &node;
    while (outer != nullptr && outer->tag() != "article") {
        outer = outer->parent();
    }
    return outer != nullptr && outer->find("h1") != nullptr;
}

/// Screen readers get the formula that a picture of it stands in for, and so do we.
bool is_concealed(const Node& node) {
    return node.tag() == "noscript" || (is_hidden(node) && node.find("math") == nullptr);
}

NodeMap<Hint> read_hints(const Node& root) {
    NodeMap<Hint> hints(root);
    const Node* code_end = &root;
    for (const Node& node : root.descendants()) {
        const Hint hint = hint_of(node);
        // Highlighters have classes such as "comment", and columns of a table such as "rating".
        const bool is_data = &node < code_end || (node.kind() >= Kind::row && hint == Hint::extra);
        hints[node] = is_data && hint != Hint::decoration ? Hint::none : hint;
        if (node.kind() == Kind::preformatted || node.kind() == Kind::code) {
            code_end = std::max(code_end, node.after());
            hints[node] = Hint::none;
        }
    }
    return hints;
}

class Selector {
public:
    explicit Selector(const Node& root)
        : root_(root),
          hints_(read_hints(root)),
          dropped_(root),
          page_(measure(root, dropped_)),
          anchor_(find_anchor()) {}

    Selection select(bool claims_article, const Node* headline) && {
        drop_where([&](const Node& node) { return hints_[node] >= Hint::furniture || is_concealed(node); });
        const NodeMap<bool> without_furniture = dropped_;
        const NodeMap<Measure> plain = measure(root_, dropped_);
        drop_where(
            [&](const Node& node) { return hints_[node] == Hint::extra && !is_inside_sentence(node); });
        const NodeMap<Measure> lean = measure(root_, dropped_);

        const Node* body = &find_article(root_, lean, hints_);
        if (is_article(*body, claims_article, plain, lean)) {
            drop_link_boxes(*body, lean);
        } else {
            body = &main_region(plain);
            dropped_ = without_furniture;
            drop_site_edges(*body, plain);
        }
        if (plain[root_].text == 0) {
            return {.body = &root_, .dropped = NodeMap<bool>(root_)};
        }
        return {.headline = lost_headline(*body, headline), .body = body, .dropped = std::move(dropped_)};
    }

private:
    /// The element that the page itself marks as its text, if any.
    [[nodiscard]] const Node* find_anchor() const {
        const Node* anchor = nullptr;
        std::int64_t most = least_article_bytes;
        for (const Node& node : root_.descendants()) {
            if (hints_[node] == Hint::content && page_[node].prose > most) {
                anchor = &node;
                most = page_[node].prose;
            }
        }
        return anchor;
    }

    /// Hints mislead: a wrapper of the whole page may be a form, or be named for the sidebar that it has.
    [[nodiscard]] bool holds_the_text(const Node& node) const {
        if (anchor_ != nullptr) {
            return node.contains(*anchor_) ||
                   (anchor_->contains(node) && page_[node].prose * 2 > page_[*anchor_].prose);
        }
        if (page_[node].prose < least_article_bytes) {
            return page_[node].prose * 10 > page_[root_].prose * 9 && page_[node].prose > page_[node].menu;
        }
        const auto marks_text = [](const Node& inner) { return inner.tag() == "h1" || is_main(inner); };
        if (is_main(node) || std::ranges::any_of(node.descendants(), marks_text)) {
            return page_[node].prose * 5 > page_[root_].prose;
        }
        // Readers' comments can be several times as long as the article.
        const std::int64_t elsewhere = page_[root_].prose - page_[node].prose;
        const bool is_thread =
            node.attribute("class").contains("omment") || node.attribute("id").contains("omment");
        return page_[node].prose > elsewhere && (!is_thread || elsewhere < least_unclaimed_article_bytes);
    }

    [[nodiscard]] bool is_inside_sentence(const Node& node) const {
        const Node& parent = *node.parent();
        return !is_block(node.kind()) && parent.kind() != Kind::block &&
               page_[node].text * 2 < page_[parent].text;
    }

    template <typename Test>
    void drop_where(Test is_unwanted) {
        for (const Node* node = &root_ + 1; node != root_.after();) {
            if (!node->is_text() && !dropped_[*node] && is_unwanted(*node) && !holds_the_text(*node)) {
                dropped_[*node] = true;
            }
            node = dropped_[*node] ? node->after() : node + 1;
        }
    }

    [[nodiscard]] bool is_article(const Node& body, bool claims_article, const NodeMap<Measure>& plain,
                                  const NodeMap<Measure>& lean) const {
        if (page_[root_].links - lean[body].links < site_links) {
            return false;
        }
        if (claims_article || is_in_article(body) || (anchor_ != nullptr && body.contains(*anchor_))) {
            return lean[body].prose >= least_article_bytes;
        }
        const Measure& region = plain[main_region(plain)];
        const std::int64_t unlinked = lean[body].text - lean[body].linked;
        return lean[body].prose >= least_unclaimed_article_bytes && lean[body].prose > lean[body].menu &&
               unlinked * 5 >= (region.text - region.linked) * 3;
    }

    /// Boxes of links to other pages, set among the paragraphs. A plain list of links is the author's.
    void drop_link_boxes(const Node& body, const NodeMap<Measure>& lean) {
        drop_where([&](const Node& node) {
            const Measure& box = lean[node];
            return node.kind() == Kind::block && body.contains(node) && box.links >= 2 && box.prose == 0 &&
                   box.menu * 10 > box.text * 7 && box.text * 4 < lean[body].text &&
                   node.parent()->kind() == Kind::block;
        });
    }

    [[nodiscard]] const Node& main_region(const NodeMap<Measure>& plain) const {
        for (const Node& node : root_.descendants()) {
            if (is_main(node) && plain[node].text > 0 && plain[node].prose * 2 >= plain[root_].prose) {
                return node;
            }
        }
        return root_;
    }

    /// Headers, footers and sidebars of a page that is no article go only if they are full of links.
    void drop_site_edges(const Node& body, const NodeMap<Measure>& plain) {
        drop_where([&](const Node& node) {
            const Measure& part = plain[node];
            return (hints_[node] == Hint::extra || node.tag() == "header") && is_block(node.kind()) &&
                   part.links >= 3 && part.menu > part.prose * 2 && part.linked * 2 > part.text &&
                   (part.text * 2 < plain[body].text || plain[body].prose > least_article_bytes);
        });
    }

    /// The page's title heading, unless it is written anyway.
    [[nodiscard]] const Node* lost_headline(const Node& body, const Node* headline) const {
        if (headline == nullptr) {
            for (const Node* heading : root_.find_all("h1")) {
                headline = heading < body.after() && page_[*heading].linked == 0 && page_[*heading].text > 0
                               ? heading
                               : headline;
            }
        }
        if (headline == nullptr || headline->contains(body)) {
            return nullptr;
        }
        const Node* node = headline;
        while (node != nullptr && node != &body && !dropped_[*node]) {
            node = node->parent();
        }
        return node == &body ? nullptr : headline;
    }

    const Node& root_;
    NodeMap<Hint> hints_;
    NodeMap<bool> dropped_;
    NodeMap<Measure> page_;  ///< Before anything is dropped.
    const Node* anchor_;
};

}  // namespace

Selection select_all(const Node& node) {
    Selection selection{.body = &node, .dropped = NodeMap<bool>(node)};
    const NodeMap<Hint> hints = read_hints(node);
    for (const Node* inner = &node + 1; inner != node.after();) {
        selection.dropped[*inner] = hints[*inner] == Hint::decoration || is_concealed(*inner);
        inner = selection.dropped[*inner] ? inner->after() : inner + 1;
    }
    return selection;
}

Selection select_main(const Node& root, bool claims_article, const Node* headline) {
    return Selector(root).select(claims_article, headline);
}

}  // namespace recount::html
