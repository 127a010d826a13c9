#include "convert/html/dom.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount::html {
namespace {

bool matches(const Node& node, std::string_view tag, std::string_view class_name) {
    return !node.is_text() && (tag.empty() || node.tag() == tag) &&
           (class_name.empty() || node.has_class(class_name));
}

void append_text(const Node& parent, std::string& text) {
    const auto end_line = [&](const Node& node) {
        if (is_block(node.kind()) && !text.empty() && !text.ends_with('\n')) {
            text += '\n';
        }
    };
    text += parent.kind() == Kind::line_break ? "\n" : parent.own_text();
    for (const Node& child : parent.children()) {
        if (child.kind() != Kind::unseen) {
            end_line(child);
            append_text(child, text);
            end_line(child);
        }
    }
}

}  // namespace

std::string_view Node::attribute(std::string_view name) const {
    const auto found = std::ranges::find(attributes_, name, &Attribute::name);
    return found == attributes_.end() ? std::string_view() : found->value;
}

bool Node::has_attribute(std::string_view name) const {
    return std::ranges::contains(attributes_, name, &Attribute::name);
}

bool Node::has_class(std::string_view name) const {
    return attribute("class").contains(name) && std::ranges::contains(words("class"), name);
}

std::vector<std::string_view> Node::words(std::string_view name) const {
    std::vector<std::string_view> found;
    for (std::string_view rest = trim(attribute(name)); !rest.empty();) {
        found.emplace_back(rest.begin(), std::ranges::find_if(rest, is_space));
        rest = trim(rest.substr(found.back().size()));
    }
    return found;
}

std::vector<const Node*> Node::find_all(std::string_view tag, std::string_view class_name) const {
    std::vector<const Node*> found;
    for (const Node& node : descendants()) {
        if (matches(node, tag, class_name)) {
            found.push_back(&node);
        }
    }
    return found;
}

const Node* Node::find(std::string_view tag, std::string_view class_name) const {
    for (const Node& node : descendants()) {
        if (matches(node, tag, class_name)) {
            return &node;
        }
    }
    return nullptr;
}

std::string Node::text() const {
    std::string text;
    append_text(*this, text);
    return text;
}

}  // namespace recount::html
