#include "convert/feed.hpp"

#include <initializer_list>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/html/html.hpp"
#include "convert/markup.hpp"

namespace recount {
namespace {

using xml::Node;

/// The first child that has text, by the order of `names`. Extensions reuse names, often for empty elements.
const Node& first_of(const Node& parent, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        for (const Node& child : parent) {
            if (child.name == name && !child.space.contains("/excerpt/") && !trim(child.text()).empty()) {
                return child;
            }
        }
    }
    return parent["/"];  // No element has this name.
}

std::string escape_html(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

/// Atom may hold XHTML as elements, and RSS often holds HTML that way by mistake.
void append_html(const Node& node, std::string& page) {
    if (node.is_text()) {
        page += escape_html(node.value);
        return;
    }
    page += fmt::format("<{}", node.name);
    for (const xml::Attribute& attribute : node.attributes) {
        page += fmt::format(" {}=\"{}\"", attribute.name, escape_html(attribute.value));
    }
    page += node.first == nullptr ? "/>" : ">";
    for (const Node& child : node) {
        append_html(child, page);
    }
    page += node.first == nullptr ? "" : fmt::format("</{}>", node.name);
}

std::string as_html(const Node& content) {
    std::string page;
    for (const Node& child : content) {
        if (!child.is_text()) {
            append_html(content, page);
            return page;
        }
    }
    const std::string_view type = content.attribute("type");
    const bool is_plain = type == "text" || (type.empty() && content.space.ends_with("/Atom"));
    page = is_plain ? escape_html(content.text()) : content.text();
    // Blogs store a post without paragraph tags, and add them when they show it.
    return page.contains("<p") ? page : replace_all(page, "\n\n", "<p>");
}

std::string title_of(const Node& parent) {
    const Node& title = first_of(parent, {"title"});
    const bool is_html = title.attribute("type") == "html" || title.text().contains('&');
    return one_line(is_html ? html::Document(title.text()).root().text() : title.text());
}

/// Headings inside an entry go under the entry's own.
void write_content(const Node& content, Draft& draft) {
    std::string page = as_html(content);
    for (const std::string_view tag : {"<h", "</h"}) {
        for (std::size_t at = 0; (at = page.find(tag, at)) != std::string::npos;) {
            at += tag.size();
            page[at] = page[at] >= '1' && page[at] <= '4' ? static_cast<char>(page[at] + 2) : page[at];
        }
    }
    html::write(page, draft);
}

std::string list_item(std::string_view label, std::string_view value) {
    const std::string text = markup::escape(one_line(value), markup::Place::cell);
    return text.empty() ? text : fmt::format("- {}: {}\n", label, text);
}

}  // namespace

bool FeedWriter::is_feed(const Node& root) {
    return root.name == "rss" ||
           (root.name == "feed" && (root.space.empty() || ascii_lower(root.space).contains("atom"))) ||
           (root.name == "RDF" && root["channel"]);
}

void FeedWriter::write_head(const Node& root) {
    if (std::exchange(has_head_, true)) {
        return;
    }
    const Node& channel = root["channel"] ? root["channel"] : root;
    Description& description = draft_.description();
    description.title = title_of(channel);
    description.author = Role::other;
    description.time =
        parse_time(first_of(channel, {"updated", "lastBuildDate", "pubDate", "date"}).text(), zone_);
    description.time_source = description.time ? TimeSource::metadata : TimeSource::none;
    draft_.heading(1, markup::escape(description.title, markup::Place::heading));
    write_content(first_of(channel, {"description", "subtitle"}), draft_);
}

void FeedWriter::write_entry(const Node& entry) {
    const std::string title = title_of(entry);
    draft_.heading(2, title.empty() ? "(no title)" : markup::escape(title, markup::Place::heading));
    std::string link = first_of(entry, {"link"}).text();
    std::vector<std::string> categories;
    for (const Node& child : entry) {
        if (child.name == "category") {
            categories.push_back(child.first == nullptr ? std::string(child.attribute("term"))
                                                        : child.text());
        } else if (child.name == "link" && link.empty() &&
                   (child.attribute("rel").empty() || child.attribute("rel") == "alternate")) {
            link = child.attribute("href");
        }
    }
    const Node& author = first_of(entry, {"creator", "author"});
    const std::string date = first_of(entry, {"published", "pubDate", "date", "updated"}).text();
    const std::optional<Time> time = parse_time(date, zone_);
    draft_.block(list_item("Author", (author["name"] ? author["name"] : author).text()) +
                 list_item("Published", time ? to_rfc3339(*time) : date) + list_item("Link", link) +
                 list_item("Enclosure", entry["enclosure"].attribute("url")) +
                 list_item("Categories", join(categories, ", ")));
    const Node& content = first_of(entry, {"encoded", "content", "description", "summary"});
    write_content(content ? content : entry.find("description"), draft_);
}

}  // namespace recount
