#include "convert/html/hints.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/text.hpp"

namespace recount::html {
namespace {

constexpr char hint_file[] = {
#embed "data/html_hints.txt"
};

struct HintTable {
    std::unordered_map<std::string_view, Hint> hints;
    std::vector<std::string_view> qualifiers;
};

HintTable read_hint_table() {
    constexpr auto sections = std::to_array<std::string_view>(
        {"[qualifier]", "[content]", "[extra]", "[furniture]", "[decoration]"});
    HintTable table;
    Hint section = Hint::none;
    for (const std::string_view line : split({hint_file, sizeof hint_file}, '\n')) {
        if (line.starts_with('[')) {
            section = static_cast<Hint>(std::ranges::find(sections, line) - sections.begin());
        } else if (!line.empty() && !line.starts_with('#')) {
            for (const std::string_view word : split(line, ' ')) {
                if (section == Hint::none) {
                    table.qualifiers.push_back(word);
                } else {
                    table.hints[word] = section;
                }
            }
        }
    }
    return table;
}

/// "Post__mainBody" as "post-main-body-".
std::string hyphenated(std::string_view name) {
    std::string words;
    char last = '-';
    for (const char c : name) {
        const bool is_upper = c >= 'A' && c <= 'Z';
        const bool is_part = is_ascii_letter(c) || is_digit(c);
        if ((!is_part || (is_upper && last >= 'a' && last <= 'z')) && !words.empty() &&
            !words.ends_with('-')) {
            words += '-';
        }
        if (is_part) {
            words += is_upper ? static_cast<char>(c - 'A' + 'a') : c;
        }
        last = c;
    }
    return words.ends_with('-') ? words : words + '-';
}

Hint hint_of_name(std::string_view name) {
    static const HintTable table = read_hint_table();
    if (name.empty() || name.contains(':') || name.contains('[')) {  // Utility classes with conditions.
        return Hint::none;
    }
    const std::string text = hyphenated(name);
    const std::string_view words = text;
    if (std::ranges::contains(table.qualifiers, words.substr(0, words.find('-')))) {
        return Hint::none;
    }
    Hint hint = Hint::none;
    for (std::size_t previous = 0, start = 0; start < words.size();) {
        const std::size_t end = words.find('-', start);
        for (const std::size_t from : {previous, start}) {
            const auto found = table.hints.find(words.substr(from, end - from));
            hint = found == table.hints.end() ? hint : std::max(hint, found->second);
        }
        previous = start;
        start = end + 1;
    }
    return hint;
}

/// As in a list of questions that fold out, and unlike a "Copy link" button after the heading's words.
bool is_whole_heading(const Node& button) {
    constexpr std::size_t max_nodes = 32;
    const Node& parent = *button.parent();
    return parent.kind() == Kind::heading && parent.descendants().size() < max_nodes &&
           std::ranges::none_of(
               parent.descendants(),
               [&](const Node& node) {
                   return !button.contains(node) && std::ranges::any_of(node.own_text(), is_ascii_letter);
               });
}

Hint hint_of_markup(const Node& element) {
    constexpr auto furniture_roles =
        std::to_array<std::string_view>({"navigation", "banner", "contentinfo", "search", "menu", "menubar",
                                         "toolbar", "dialog", "alertdialog"});
    const std::string_view tag = element.tag();
    const std::string_view role = element.attribute("role");
    if (tag == "nav" || tag == "dialog" || tag == "search" || std::ranges::contains(furniture_roles, role) ||
        (tag == "button" && !is_whole_heading(element))) {
        return Hint::furniture;
    }
    if (element.attribute("itemprop").contains("articleBody")) {
        return Hint::content;
    }
    const bool is_note =
        role == "note" || role.starts_with("doc-") || element.attribute("class").contains("note");
    const bool is_extra = (tag == "aside" && !is_note) || tag == "form" || role == "complementary" ||
                          (tag == "footer" && element.parent()->kind() != Kind::quote);
    return is_extra ? Hint::extra : Hint::none;
}

/// Generators make such ids of a section's title, which may well be "Navigation" or "Related work".
bool has_id_from_text(const Node& element) {
    return element.tag() == "section" || element.has_class("section") ||
           (element.kind() != Kind::block && element.kind() != Kind::list && element.kind() != Kind::table);
}

}  // namespace

Hint hint_of(const Node& element) {
    if (element.is_text() || element.tag() == "body" || element.tag() == "html") {
        return Hint::none;
    }
    Hint hint = hint_of_markup(element);
    bool is_content = hint == Hint::content;
    std::vector<std::string_view> names = element.words("class");
    if (const std::string_view id = element.attribute("id"); !id.empty() && !has_id_from_text(element)) {
        names.push_back(id);
    }
    for (const std::string_view name : names) {
        const Hint named = hint_of_name(name);
        // On a block, "gutter" and the like are about layout.
        const bool is_layout = named == Hint::decoration && element.kind() == Kind::block;
        hint = is_layout ? hint : std::max(hint, named);
        is_content = is_content || named == Hint::content;
    }
    return is_content ? Hint::content : hint;
}

std::string style_of(const Node& element, std::string_view property) {
    const std::string_view style = element.attribute("style");
    if (style.empty()) {
        return {};
    }
    for (const std::string_view rule : split(style, ';')) {
        const std::size_t colon = rule.find(':');
        if (colon != std::string_view::npos && ascii_lower(trim(rule.substr(0, colon))) == property) {
            return ascii_lower(trim(rule.substr(colon + 1)));
        }
    }
    return {};
}

bool is_hidden(const Node& element) {
    const bool is_off = (element.has_attribute("hidden") && element.attribute("hidden") != "until-found") ||
                        style_of(element, "display").starts_with("none");
    return is_off && element.attribute("role") != "tabpanel";
}

}  // namespace recount::html
