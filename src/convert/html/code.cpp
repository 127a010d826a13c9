#include "convert/html/code.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount::html {
namespace {

void append_lines(const Node& parent, const NodeMap<bool>& dropped, std::string& text) {
    for (const Node& child : parent.children()) {
        if (child.kind() == Kind::unseen || child.tag() == "button" || dropped[child]) {
            continue;
        }
        text += child.kind() == Kind::line_break ? "\n" : child.own_text();
        append_lines(child, dropped, text);
        // Highlighters that wrap each line in a block may also end it with a line feed.
        const bool feed_follows =
            child.after() != parent.after() && child.after()->own_text().starts_with('\n');
        if (is_block(child.kind()) && !text.ends_with('\n') && !feed_follows) {
            text += '\n';
        }
    }
}

std::string_view stated_language(const Node& element) {
    constexpr std::size_t max_class_bytes = 500;  // A wrapper is read once for each code block inside it.
    for (const std::string_view name : {"data-language", "data-lang"}) {
        if (element.has_attribute(name)) {
            return element.attribute(name);
        }
    }
    if (element.attribute("class").size() > max_class_bytes) {
        return {};
    }
    std::string_view previous;
    for (const std::string_view word : element.words("class")) {
        if (previous == "brush:" || previous == "sourceCode") {
            return word.substr(0, word.find(';'));
        }
        for (const std::string_view prefix :
             {"language-", "lang-", "highlight-source-", "highlight-", "src-"}) {
            if (word.starts_with(prefix)) {
                return word.substr(prefix.size());
            }
        }
        previous = word;
    }
    return {};
}

bool is_language_name(std::string_view name) {
    const auto is_allowed = [](char c) {
        return is_ascii_letter(c) || is_digit(c) || std::string_view("+#-_.").contains(c);
    };
    return !name.empty() && name.size() <= 32 && std::ranges::all_of(name, is_allowed) && name != "default" &&
           name != "none";
}

}  // namespace

std::string code_text(const Node& pre, const NodeMap<bool>& dropped) {
    std::string text;
    append_lines(pre, dropped, text);
    return replace_all(text, "\u00A0", " ");
}

std::string code_language(const Node& pre) {
    const Node* wrapper = pre.parent();
    for (const Node* element :
         {pre.find("code"), &pre, wrapper, wrapper == nullptr ? nullptr : wrapper->parent()}) {
        if (element != nullptr && element->tag() != "body" && element->tag() != "html") {
            if (const std::string_view name = stated_language(*element); is_language_name(name)) {
                return ascii_lower(name);
            }
        }
    }
    return {};
}

}  // namespace recount::html
