#include "convert/html/article.hpp"

namespace recount::html {
namespace {

const Node& densest(const Node& root, const NodeMap<Measure>& measures, const NodeMap<Hint>& hints) {
    const Node* best = &root;
    std::int64_t best_score = 0;
    for (const Node& node : root.descendants()) {
        const Measure& measure = measures[node];
        if (measure.prose == 0 || node.kind() == Kind::paragraph) {
            continue;
        }
        const std::int64_t weight = hints[node] == Hint::content ? measure.prose * 2 : measure.density;
        const std::int64_t score = weight * measure.prose / (measure.prose + measure.menu);
        if (score >= best_score) {
            best = &node;
            best_score = score;
        }
    }
    return *best;
}

/// Whether the text in `inner` goes on beside it: in loose paragraphs, or in more sections of the same make.
bool continues_beside(const Node& inner, const NodeMap<Measure>& measures) {
    constexpr std::int64_t least_prose = 40;
    const std::string_view classes = inner.attribute("class");
    for (const Node& sibling : inner.parent()->children()) {
        const Measure& measure = measures[sibling];
        if (&sibling == &inner || measure.text - measure.linked < least_prose) {
            continue;
        }
        const bool is_text =
            sibling.is_text() || (sibling.kind() > Kind::block && sibling.kind() != Kind::heading);
        const bool is_twin = sibling.tag() == inner.tag() && sibling.attribute("class") == classes &&
                             (!classes.empty() || inner.tag() == "section");
        if ((sibling.is_text() || measure.prose > measure.menu) && (is_text || is_twin)) {
            return true;
        }
    }
    return false;
}

}  // namespace

const Node& find_article(const Node& root, const NodeMap<Measure>& measures, const NodeMap<Hint>& hints) {
    const Node* article = &densest(root, measures, hints);
    // Once an element says that it is the whole article, more must speak for what lies outside it.
    bool is_complete = false;
    for (const Node* inner = article; inner != &root && inner->tag() != "main"; inner = inner->parent()) {
        is_complete = is_complete || hints[*inner] == Hint::content || inner->tag() == "article";
        const Measure& had = measures[*article];
        const Measure& outer = measures[*inner->parent()];
        const std::int64_t more_prose = outer.prose - had.prose;
        const std::int64_t more_menu = outer.menu - had.menu;
        const bool is_substantial =
            more_prose > 2 * more_menu && more_prose * (is_complete ? 1 : 4) > had.prose;
        const bool continues = (!is_complete || more_prose * 8 > had.prose) && more_prose >= more_menu / 2 &&
                               continues_beside(*inner, measures);
        const bool is_part = inner == article && inner->kind() > Kind::block && inner->kind() != Kind::cell &&
                             more_menu * 4 < had.prose;
        if (is_substantial || continues || is_part ||
            (hints[*inner->parent()] == Hint::content && !is_complete)) {
            article = inner->parent();
        }
    }
    return *article;
}

}  // namespace recount::html
