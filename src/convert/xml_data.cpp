#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/feed.hpp"
#include "convert/formats.hpp"
#include "convert/html/charset.hpp"
#include "convert/outline/outline.hpp"
#include "convert/xml.hpp"

namespace recount {
namespace {

using outline::Shape;
using xml::Node;

bool has_words(const Node& node) {
    for (const Node& child : node) {
        if (!trim(child.value).empty()) {
            return true;
        }
    }
    return false;
}

/// Prose with tags in it reads as one text. A space parts two elements that touch.
void append_prose(const Node& node, std::string& text) {
    text += node.value;
    for (const Node& child : node) {
        append_prose(child, text);
        for (const xml::Attribute& attribute : child.attributes) {
            text += fmt::format(" ({}: {})", attribute.name, attribute.value);
        }
        text += !child.is_text() && child.next != nullptr && !child.next->is_text() ? " " : "";
    }
}

/// Passes a tree on to an outline, in the order of the file, also while the tree is still growing.
class TreeReader {
public:
    explicit TreeReader(Draft& draft) : outline_(draft) {}

    /// Writes all that comes before a record, and then the record.
    void take(const Node& record) {
        std::vector<const Node*> ancestors;
        for (const Node* node = record.parent; node != nullptr && !node->name.empty(); node = node->parent) {
            ancestors.push_back(node);
        }
        std::ranges::reverse(ancestors);
        const auto shared = std::ranges::mismatch(open_, ancestors, {}, &Open::element).in1 - open_.begin();
        close_to(static_cast<std::size_t>(shared));
        for (const Node* element : std::span(ancestors).subspan(open_.size())) {
            write_children_before(element);
            open(*element);
            open_.push_back({.element = element});
        }
        write_children_before(&record);
        write(record);
    }

    void finish(const Node& root) {
        if (open_.empty()) {
            write(root);
        }
        close_to(0);
        outline_.finish();
    }

private:
    struct Open {
        const Node* element = nullptr;
        const Node* last_written = nullptr;
    };

    void open(const Node& element) {
        outline_.open(element.name, Shape::record);
        for (const xml::Attribute& attribute : element.attributes) {
            outline_.value(attribute.name, std::string(attribute.value));
        }
    }

    void write(const Node& node) {
        const bool is_prose = node.is_text() || has_words(node);
        std::string text;
        if (is_prose) {
            append_prose(node, text);
            text = trim(text);
        }
        const bool is_leaf =
            is_prose || node.first == nullptr || (node.first->is_text() && node.first->next == nullptr);
        if (is_leaf && node.attributes.empty()) {
            if (!node.is_text() || !text.empty()) {
                outline_.value(node.name, std::move(text));
            }
            return;
        }
        open(node);
        if (is_prose) {
            outline_.value("text", std::move(text));
        }
        for (const Node* child = is_prose ? nullptr : node.first; child != nullptr; child = child->next) {
            write(*child);
        }
        outline_.close();
    }

    /// Of the innermost open element. Records are not among its children.
    void write_children_before(const Node* stop) {
        if (open_.empty()) {
            return;
        }
        Open& parent = open_.back();
        const Node* child =
            parent.last_written == nullptr ? parent.element->first : parent.last_written->next;
        for (; child != nullptr; child = child->next) {
            parent.last_written = child;
            if (child == stop) {
                return;
            }
            write(*child);
        }
    }

    void close_to(std::size_t depth) {
        for (; open_.size() > depth; open_.pop_back()) {
            write_children_before(nullptr);
            outline_.close();
        }
    }

    outline::Outline outline_;
    std::vector<Open> open_;
};

const Node& root_of(const Node& node) {
    const Node* root = &node;
    while (root->parent != nullptr) {
        root = root->parent;
    }
    return *root;
}

/// Whether one of the first few children of its parent has the same name.
bool is_repeated(const Node& node) {
    int left = 100;
    const Node* other = node.parent == nullptr ? nullptr : node.parent->first;
    for (; other != nullptr && left-- > 0; other = other->next) {
        if (other != &node && other->name == node.name) {
            return true;
        }
    }
    return false;
}

Match recognise_xml_data(const Probe& probe) {
    constexpr auto extensions =
        std::to_array<std::string_view>({"xml", "rss", "atom", "rdf", "opml", "gpx", "kml"});
    if (std::ranges::contains(extensions, probe.extension)) {
        return Match::by_name;
    }
    const std::string_view head = trim(probe.head).substr(0, 512);
    const bool is_feed =
        (head.starts_with("<?xml") || head.starts_with("<rss") || head.starts_with("<feed")) &&
        (head.contains("<rss ") || head.contains("<feed "));
    return is_feed ? Match::by_content : Match::none;
}

constexpr std::size_t declaration_bytes = 512;

/// "<?xml ... ?>" with the white space before it; empty without one.
std::string_view declaration_in(std::string_view head) {
    const std::size_t end = head.find("?>");
    const bool is_declared = trim(head).starts_with("<?xml") && end != std::string_view::npos;
    return head.substr(0, is_declared ? end + 2 : 0);
}

std::string charset_of(const Input& input) {
    const std::string declared = html::charset_for_declaration(
        html::declared_charset_label(declaration_in(input.bytes.peek(declaration_bytes))));
    return declared.empty() ? input.options.charset : declared;
}

void write_xml(Stream& text, const ConvertOptions& options, Draft& draft) {
    // Streaming cuts prose at its repeated tags, so it starts only once a file proves long.
    constexpr std::size_t held_elements = 20'000;
    FeedWriter feed(options.zone, draft);
    TreeReader tree(draft);
    std::size_t elements = 0;
    bool is_feed = false;
    const auto is_record = [&](const Node& node) {
        if (++elements <= held_elements) {
            is_feed = is_feed || (FeedWriter::is_entry(node) && FeedWriter::is_feed(root_of(node)));
        }
        return is_feed ? FeedWriter::is_entry(node) : elements > held_elements && is_repeated(node);
    };
    const auto take = [&](const Node& record) {
        if (is_feed) {
            feed.write_head(root_of(record));
            feed.write_entry(record);
        } else {
            tree.take(record);
        }
    };
    const xml::Document document(text, options.limits, {.is_record = is_record, .take = take});
    if (!document.root()) {
        fail(ErrorCode::bad_input, "It is not XML: it has no element.",
             "Give it the extension of its format.");
    }
    if (!document.damage().empty()) {
        draft.warn(fmt::format("The XML is damaged, so text may be missing ({}).", document.damage()));
    }
    if (is_feed || document.root().name == "rss") {
        feed.write_head(document.root());
    } else {
        tree.finish(document.root());
    }
}

void convert_xml_data(const Input& input, Draft& draft) {
    // libxml2 gives up at the first byte that does not fit a charset, so it gets UTF-8 and no declaration.
    TextStream text(input.bytes, charset_of(input));
    (void)text.take(declaration_in(text.peek(declaration_bytes)).size());
    write_xml(text, input.options, draft);
    if (text.lossy()) {
        draft.warn(
            "Some bytes are not valid in its charset, and were replaced. If it declares none, set "
            "`convert.charset`.");
    }
}

}  // namespace

const Converter xml_data_converter{
    .name = "xml", .recognise = recognise_xml_data, .convert = convert_xml_data};

}  // namespace recount
