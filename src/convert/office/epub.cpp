#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/html/charset.hpp"
#include "convert/html/html.hpp"
#include "convert/office/properties.hpp"
#include "convert/office/readers.hpp"

namespace recount::office {
namespace {

using xml::Node;

/// Books without DRM list their fonts here too, which are only scrambled.
std::set<std::string> encrypted_members(Package& package) {
    constexpr std::string_view name = "META-INF/encryption.xml";
    const xml::Document list = package.has(name) ? package.xml(name) : xml::Document();
    std::set<std::string> members;
    for (const Node* reference : list.root().find_all("CipherReference")) {
        members.insert(resolve("", reference->attribute("URI")));
    }
    return members;
}

void describe_book(const Node& metadata, Package& package) {
    std::vector<std::string> authors;
    for (const Node* creator : metadata.find_all("creator")) {
        authors.push_back(creator->text());
    }
    Description& description = package.draft().description();
    describe({.author = join(authors, ", ")}, description);
    description.title = one_line(utf8_prefix(metadata.find("title").text(), 300));
    description.author = Role::other;
    // Calibre writes the year 101 for a date that it does not know.
    const auto published = parse_time(metadata.find("date").text(), package.options().zone);
    if (published && to_civil(*published).year > 1400) {
        description.time = published;
        description.time_source = TimeSource::metadata;
    }
    if (const std::string language = one_line(metadata.find("language").text()); !language.empty()) {
        description.metadata["language"] = {.values = {std::string(utf8_prefix(language, 40))}};
    }
}

void write_chapter(std::string_view bytes, Draft& draft) {
    const std::string charset = html::charset_for_label(html::declared_charset_label(bytes.substr(0, 1024)));
    // A declaration that could be read as ASCII is wrong if it names UTF-16.
    const std::string page = decode_text(bytes, ascii_lower(charset).starts_with("utf") ? "" : charset);
    if (page.contains("<img") || page.contains("<image")) {
        draft.warn("Pictures are left out, apart from their descriptions.");
    }
    html::write(page, draft);
}

}  // namespace

void read_epub(Package& package) {
    const std::string name(
        package.xml("META-INF/container.xml").root().find("rootfile").attribute("full-path"));
    const xml::Document book = package.xml(name);
    const std::set<std::string> encrypted = encrypted_members(package);
    std::map<std::string_view, const Node*> items;
    for (const Node* item : book.root()["manifest"].find_all("item")) {
        items[item->attribute("id")] = item;
    }
    std::vector<std::string> chapters;
    for (const Node* reference : book.root()["spine"].find_all("itemref")) {
        const auto item = items.extract(reference->attribute("idref"));
        if (!item || item.mapped()->attribute("media-type").starts_with("image/")) {
            continue;
        }
        package.budget().spend(name.size());
        chapters.push_back(resolve(name, item.mapped()->attribute("href")));
        if (encrypted.contains(chapters.back())) {
            fail(ErrorCode::bad_input, "The book is encrypted with DRM, so its text cannot be read.",
                 "Ask its seller for a copy without DRM.");
        }
    }
    describe_book(book.root()["metadata"], package);
    html::write(book.root()["metadata"].find("description").text(), package.draft());
    for (const std::string& chapter : chapters) {
        write_chapter(package.read(chapter), package.draft());
    }
}

}  // namespace recount::office
