#include "convert/html/describe.hpp"

#include <algorithm>
#include <map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "convert/markup.hpp"

namespace recount::html {
namespace {

constexpr std::size_t max_value_bytes = 1000;

/// The first value under each name. Names are a `meta` element's, or have a prefix for another origin.
class Statements {
public:
    void add(std::string_view name, std::string_view value) {
        if (!name.empty() && !trim(value).empty()) {
            values_.try_emplace(ascii_lower(name), one_line(utf8_prefix(trim(value), max_value_bytes)));
        }
    }

    /// The values under `names`, which are separated by spaces, in that order.
    [[nodiscard]] std::vector<std::string> all(std::string_view names) const {
        std::vector<std::string> found;
        for (const std::string_view name : split(names, ' ')) {
            if (const auto value = values_.find(name); value != values_.end()) {
                found.push_back(value->second);
            }
        }
        return found;
    }

    [[nodiscard]] std::string first(std::string_view names) const {
        const std::vector<std::string> found = all(names);
        return found.empty() ? std::string() : found.front();
    }

private:
    std::map<std::string, std::string, std::less<>> values_;
};

std::vector<JsonValue> one_or_many(JsonValue value) {
    return value.kind() == JsonValue::Kind::array ? value.items() : std::vector{value};
}

/// Publishers leave entities in JSON-LD.
std::string plain(std::string_view text) {
    return text.contains('&') && !text.contains('<') ? Document(text).root().text() : std::string(text);
}

void read_linked_thing(JsonValue thing, Statements& statements) {
    const bool is_article = std::ranges::any_of(one_or_many(thing["@type"]), [](JsonValue type) {
        return type.text().ends_with("Article") || type.text().ends_with("BlogPosting");
    });
    if (!is_article) {
        statements.add("ld:page-date",
                       thing["@type"].text() == "WebPage" ? thing["datePublished"].text() : "");
        return;
    }
    std::vector<std::string> authors;
    for (const JsonValue author : one_or_many(thing["author"])) {
        if (const std::string_view name = (author["name"] ? author["name"] : author).text(); !name.empty()) {
            authors.push_back(plain(name));
        }
    }
    statements.add("ld:article", "yes");
    statements.add("ld:date", thing["datePublished"].text());
    statements.add("ld:author", join(authors, ", "));
}

void read_linked_data(std::string_view json, Statements& statements) {
    JsonParser parser;
    for (const JsonValue top : one_or_many(parser.parse(json).value_or(JsonValue()))) {
        for (const JsonValue thing : one_or_many(top["@graph"] ? top["@graph"] : top)) {
            read_linked_thing(thing, statements);
        }
    }
}

void read_element(const Node& node, Statements& statements) {
    const std::string_view tag = node.tag();
    if (tag == "meta") {
        for (const std::string_view key : {"name", "property", "itemprop", "http-equiv"}) {
            statements.add(node.attribute(key), node.attribute("content"));
        }
    } else if (tag == "title" && node.parent()->kind() != Kind::unseen) {
        // As in the body, or the title would not be known for the heading that repeats it.
        statements.add("html:title", replace_all(node.text(), "\u00A0", " "));
    } else if (tag == "html") {
        statements.add("html:lang", node.attribute(node.has_attribute("lang") ? "lang" : "xml:lang"));
    } else if (tag == "link" && ascii_lower(node.attribute("rel")) == "canonical") {
        statements.add("html:canonical", node.attribute("href"));
    } else if (tag == "script" && node.attribute("type") == "application/ld+json") {
        read_linked_data(node.text(), statements);
    } else if (node.attribute("itemprop").contains("datePublished") ||
               (tag == "time" && (node.has_attribute("pubdate") || node.has_class("published") ||
                                  node.has_class("dt-published")))) {
        statements.add("datepublished", node.attribute(tag == "time" ? "datetime" : "content"));
    }
}

std::string heading_text(const Node& heading) {
    return one_line(utf8_prefix(trim(heading.text()), max_value_bytes));
}

/// The heading that makes up most of a stated title, which often has the site's name added to it.
const Node* find_headline(const Node& root, std::span<const std::string> titles) {
    const Node* best = nullptr;
    std::size_t best_size = 0;
    for (const std::string_view tag : {"h1", "h2"}) {
        for (const Node* heading : root.find_all(tag)) {
            const std::string text = heading->descendants().size() < 32 ? heading_text(*heading) : "";
            const auto is_shown = [&](const std::string& title) {
                return title.starts_with(text) || (title.contains(text) && text.size() * 2 > title.size());
            };
            if (text.size() > best_size && std::ranges::any_of(titles, is_shown)) {
                best = heading;
                best_size = text.size();
            }
        }
    }
    return best;
}

}  // namespace

PageFacts read_facts(const Node& root, const Zone& zone) {
    Statements statements;
    for (const Node& node : root.descendants()) {
        read_element(node, statements);
    }
    const std::vector<std::string> titles = statements.all("og:title citation_title dc.title html:title");
    PageFacts facts{
        .title = titles.empty() ? "" : titles.front(),
        .language = statements.first("html:lang content-language dc.language"),
        .url = markup::safe_target(statements.first("html:canonical og:url")),
        .is_article = ascii_lower(statements.first("og:type")) == "article" ||
                      !statements.first("ld:article article:published_time").empty(),
        .headline = find_headline(root, titles),
    };
    if (const Node* first = root.find("h1"); first != nullptr && facts.title.empty()) {
        facts.title = heading_text(*first);
    }
    for (const std::string& date : statements.all(
             "article:published_time ld:date datepublished citation_publication_date citation_date "
             "dcterms.issued dc.date.issued dc.date dcterms.date dcterms.created pubdate "
             "publishdate date created ld:page-date")) {
        facts.published = facts.published ? facts.published : parse_time(date, zone);
    }
    for (const std::string& name :
         statements.all("author ld:author citation_author dc.creator article:author")) {
        facts.author = facts.author.empty() && !name.contains("://") ? name : facts.author;
    }
    return facts;
}

void describe(const PageFacts& facts, Description& description) {
    description.title = facts.title;
    description.author = Role::other;
    if (facts.published) {
        description.time = facts.published;
        description.time_source = TimeSource::metadata;
    }
    const auto set = [&](const char* name, const std::string& value) {
        if (!value.empty()) {
            description.metadata[name] = {.values = {value}};
        }
    };
    set("author", facts.author);
    set("language", facts.language);
    set("url", facts.url);
}

}  // namespace recount::html
