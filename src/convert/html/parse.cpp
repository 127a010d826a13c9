// The only file that knows the tokenizer, which is libxml2's.

#include <exception>
#include <limits>
#include <mutex>

#include <libxml/HTMLparser.h>

#include "base/error.hpp"
#include "convert/html/dom.hpp"
#include "convert/html/tree_builder.hpp"

namespace recount::html {
namespace {

std::string_view view(const xmlChar* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

struct Session {
    std::string_view html;
    TreeBuilder builder;
    htmlParserCtxt* parser = nullptr;
    std::vector<Attribute> attributes;
    std::exception_ptr failure;

    /// libxml2 does not report the slash, but it announces a start tag just before reading the tag's end.
    [[nodiscard]] bool is_self_closing() const {
        unsigned long offset = 0;
        xmlCtxtGetInputPosition(parser, 0, nullptr, nullptr, nullptr, &offset);
        return offset < html.size() && html[offset] == '/';
    }
};

/// An exception must not pass through C.
template <typename Step>
void guarded(void* data, Step step) noexcept {
    Session& session = *static_cast<Session*>(data);
    try {
        if (!session.failure) {
            step(session);
        }
    } catch (...) {
        session.failure = std::current_exception();
        xmlStopParser(session.parser);
    }
}

void on_start(void* data, const xmlChar* name, const xmlChar** pairs) {
    guarded(data, [&](Session& session) {
        session.attributes.clear();
        for (; pairs != nullptr && *pairs != nullptr; pairs += 2) {
            session.attributes.push_back({.name = view(pairs[0]), .value = view(pairs[1])});
        }
        session.builder.start(view(name), session.attributes, session.is_self_closing());
    });
}

void on_end(void* data, const xmlChar* name) {
    guarded(data, [&](Session& session) { session.builder.end(view(name)); });
}

void on_text(void* data, const xmlChar* text, int size) {
    guarded(data, [&](Session& session) {
        session.builder.text({reinterpret_cast<const char*>(text), static_cast<std::size_t>(size)});
    });
}

void tokenize(Session& session) {
    static std::once_flag initialised;
    std::call_once(initialised, xmlInitParser);
    htmlSAXHandler handler{};
    handler.startElement = on_start;
    handler.endElement = on_end;
    handler.characters = on_text;
    const std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)> parser(
        htmlNewSAXParserCtxt(&handler, &session), htmlFreeParserCtxt);
    if (!parser) {
        throw std::bad_alloc();
    }
    session.parser = parser.get();
    htmlCtxtReadMemory(parser.get(), session.html.data(), static_cast<int>(session.html.size()), nullptr,
                       "UTF-8",
                       HTML_PARSE_HTML5 | HTML_PARSE_HUGE | HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOERROR |
                           HTML_PARSE_NOWARNING);
    if (session.failure) {
        std::rethrow_exception(session.failure);
    }
    if ((xmlCtxtGetStatus(parser.get()) & XML_STATUS_CATASTROPHIC_ERROR) != 0) {
        fail(ErrorCode::limit, "The HTML is too large to read.");
    }
}

}  // namespace

Document::Document(std::string_view html)
    : strings_(std::make_unique<std::pmr::monotonic_buffer_resource>()) {
    if (html.size() > std::numeric_limits<int>::max()) {
        fail(ErrorCode::limit, "The HTML is larger than 2 GB.");
    }
    // libxml2 would skip the mark, and count its offsets from after it.
    while (html.starts_with("\uFEFF")) {
        html.remove_prefix(3);
    }
    Session session{.html = html, .builder = TreeBuilder(*strings_)};
    if (!html.empty()) {
        tokenize(session);
    }
    nodes_ = std::move(session.builder).finish();
}

}  // namespace recount::html
