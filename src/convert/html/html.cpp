#include "convert/html/html.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/html/charset.hpp"
#include "convert/html/describe.hpp"
#include "convert/html/render.hpp"
#include "convert/markup.hpp"

namespace recount {
namespace html {
namespace {

constexpr std::size_t charset_search_bytes = std::size_t{64} * 1024;

bool starts_like_a_page(std::string_view head) {
    const std::string text = ascii_lower(decode_text(head.substr(0, 1024)));
    std::string_view rest = trim(text);
    while (rest.starts_with("<!--") || rest.starts_with("<?xml")) {
        const std::string_view close = rest.starts_with("<!--") ? "-->" : ">";
        const std::size_t end = rest.find(close);
        rest = end == std::string_view::npos ? "" : trim(rest.substr(end + close.size()));
    }
    return std::ranges::any_of(std::to_array<std::string_view>({"<!doctype html", "<html", "<head", "<body"}),
                               [&](std::string_view start) {
                                   return rest.starts_with(start) && rest.size() > start.size() &&
                                          (is_space(rest[start.size()]) || rest[start.size()] == '>');
                               });
}

Match recognise(const Probe& probe) {
    constexpr auto extensions = std::to_array<std::string_view>({"html", "htm", "xhtml", "xht", "shtml"});
    // Markdown, templates and source code may start like a page, and are still what their names say.
    constexpr auto written_as = std::to_array<std::string_view>(
        {"md", "markdown", "mdx", "vue", "svelte", "erb", "j2", "jinja", "hbs"});
    if (std::ranges::contains(extensions, probe.extension)) {
        return Match::by_name;
    }
    const bool is_page =
        !std::ranges::contains(written_as, probe.extension) && starts_like_a_page(probe.head);
    return is_page ? Match::by_content : Match::none;
}

std::string choose_charset(const Input& input, Draft& draft) {
    const std::string label = declared_charset_label(input.bytes.peek(charset_search_bytes));
    std::string charset = charset_for_declaration(label);
    if (charset.empty()) {
        if (!label.empty()) {
            draft.warn(fmt::format("The page declares the unknown charset \"{}\".",
                                   printable(utf8_prefix(label, 40))));
        }
        return input.options.charset;
    }
    return charset;
}

Document read_page(const Input& input, Draft& draft) {
    TextStream text(input.bytes, choose_charset(input, draft));
    Document page(text.read_all(input.options.limits.whole_file_bytes));
    if (text.lossy()) {
        draft.warn("Some bytes are not valid in the page's charset, and were replaced with \uFFFD.");
    }
    return page;
}

void convert(const Input& input, Draft& draft) {
    // A download that needed a login leaves the login page under the document's name.
    constexpr auto documents =
        std::to_array<std::string_view>({"pdf", "docx", "pptx", "xlsx", "odt", "epub"});
    if (const std::string extension = file_extension(input.name);
        std::ranges::contains(documents, extension)) {
        draft.warn(fmt::format(
            "It is a web page, not the .{} file that its name says. Did its download fail?", extension));
    }
    const Document page = read_page(input, draft);
    const PageFacts facts = read_facts(page.root(), input.options.zone);
    describe(facts, draft.description());
    render(select_main(page.root(), facts.is_article, facts.headline), draft);
}

}  // namespace

void write(std::string_view html, Draft& draft) {
    render(select_all(Document(html).root()), draft);
}

std::string to_markdown(std::string_view html) {
    return to_markdown(Document(html).root());
}

std::string to_markdown(const Node& node) {
    return markup::capture([&](Draft& draft) { render(select_all(node), draft); });
}

}  // namespace html

constexpr Converter html_converter{.name = "html", .recognise = html::recognise, .convert = html::convert};

}  // namespace recount
