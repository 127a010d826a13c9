#include "convert/xml.hpp"

#include <algorithm>
#include <exception>
#include <memory_resource>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

#include "base/decode.hpp"
#include "base/error.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount::xml {
namespace {

constexpr Node missing;

std::string_view view(const xmlChar* text) {
    return text == nullptr ? std::string_view() : reinterpret_cast<const char*>(text);
}

std::string_view view(const xmlChar* start, const xmlChar* end) {
    return {reinterpret_cast<const char*>(start), reinterpret_cast<const char*>(end)};
}

void gather(const Node& node, std::string_view name, std::vector<const Node*>& found) {
    for (const Node& child : node) {
        if (child.name == name) {
            found.push_back(&child);
        } else {
            gather(child, name, found);
        }
    }
}

void append_text(const Node& node, std::string& text) {
    text += node.value;
    for (const Node& child : node) {
        append_text(child, text);
    }
}

[[noreturn]] void fail_too_large() {
    fail(ErrorCode::limit, "The XML is too large to hold in memory.",
         "If you trust it, raise `limits.whole_file_mb`.");
}

/// Memory for nodes and their text, all freed at once.
class Arena {
public:
    explicit Arena(std::size_t max_bytes) : max_bytes_(max_bytes) {}

    template <typename T>
    std::span<T> make(std::size_t count) {
        used_ += count * sizeof(T);
        if (used_ > max_bytes_) {
            fail_too_large();
        }
        auto* items = static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T)));
        std::uninitialized_default_construct_n(items, count);
        return {items, count};
    }

    std::string_view copy(std::string_view text) {
        const std::span<char> room = make<char>(text.size());
        std::ranges::copy(text, room.begin());
        return {room.data(), room.size()};
    }

    void clear() {
        memory_.release();
        used_ = 0;
    }

private:
    static constexpr std::size_t first_block_bytes = 8192;

    std::size_t max_bytes_;
    std::size_t used_ = 0;
    std::pmr::monotonic_buffer_resource memory_{first_block_bytes};
};

}  // namespace

const Node& Node::operator[](std::string_view child) const {
    for (const Node& node : *this) {
        if (node.name == child) {
            return node;
        }
    }
    return missing;
}

const Node& Node::find(std::string_view descendant) const {
    for (const Node& child : *this) {
        if (const Node& found = child.name == descendant ? child : child.find(descendant)) {
            return found;
        }
    }
    return missing;
}

std::vector<const Node*> Node::find_all(std::string_view descendant) const {
    std::vector<const Node*> found;
    gather(*this, descendant, found);
    return found;
}

std::string_view Node::attribute(std::string_view key) const {
    const auto found = std::ranges::find(attributes, key, &Attribute::name);
    return found == attributes.end() ? std::string_view() : found->value;
}

std::string Node::text() const {
    std::string all;
    append_text(*this, all);
    return all;
}

/// Builds the tree from libxml2's events. libxml2's own tree is several times as large and slow.
class Document::Builder {
public:
    Builder(Stream& bytes, const Limits& limits, const Records& records)
        : bytes_(bytes), records_(records), max_bytes_(limits.whole_file_bytes) {
        static const xmlSAXHandler handler = events();
        parser_.reset(xmlNewSAXParserCtxt(&handler, this));
        if (!parser_) {
            throw std::bad_alloc();
        }
        xmlCtxtSetErrorHandler(parser_.get(), on_error, this);
        // NOENT only turns "&amp;" in attributes into "&": `on_entity` leaves nothing else to expand.
        constexpr int options = XML_PARSE_RECOVER | XML_PARSE_NOENT | XML_PARSE_NO_XXE | XML_PARSE_NONET |
                                XML_PARSE_NOCDATA | XML_PARSE_HUGE;
        xmlFreeDoc(xmlCtxtReadIO(parser_.get(), on_read, nullptr, this, nullptr, nullptr, options));
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        while (open_.size() > 1) {
            close();
        }
    }

    [[nodiscard]] const Node& root() const { return top_.first == nullptr ? missing : *top_.first; }
    [[nodiscard]] std::string_view damage() const { return damage_; }

private:
    struct Open {
        Node* node = nullptr;
        Node* last_child = nullptr;
    };

    static xmlSAXHandler events() {
        xmlInitParser();
        xmlSAXHandler handler{};
        handler.initialized = XML_SAX2_MAGIC;
        handler.startElementNs = on_open;
        handler.endElementNs = [](void* self, const xmlChar*, const xmlChar*, const xmlChar*) {
            guarded(self, [](Builder& builder) { builder.close(); });
        };
        handler.characters = handler.ignorableWhitespace = [](void* self, const xmlChar* text, int size) {
            guarded(self, [&](Builder& builder) { builder.add_text(view(text, text + size)); });
        };
        handler.getEntity = on_entity;
        return handler;
    }

    /// No exception may pass through libxml2.
    template <typename Work>
    static void guarded(void* self, Work work) {
        auto& builder = *static_cast<Builder*>(self);
        try {
            if (!builder.failure_) {
                work(builder);
            }
        } catch (...) {
            builder.failure_ = std::current_exception();
        }
    }

    static int on_read(void* self, char* buffer, int room) {
        int size = -1;  // After a failure this ends the parse.
        guarded(self, [&](Builder& builder) {
            throw_if_stopped();
            std::string_view& unread = builder.unread_;
            unread = unread.empty() ? builder.bytes_.read() : unread;
            // Templates often leave an empty line before the declaration, which would then be ignored.
            if (!std::exchange(builder.has_begun_, true) && trim(unread).starts_with('<')) {
                unread.remove_prefix(unread.find('<'));
            }
            size = static_cast<int>(unread.copy(buffer, room));
            unread.remove_prefix(size);
        });
        return size;
    }

    static void on_error(void* self, const xmlError* error) {
        guarded(self, [&](Builder& builder) {
            if (error->level == XML_ERR_FATAL && error->message != nullptr && builder.damage_.empty()) {
                const std::string message = one_line(decode_text(error->message));
                builder.damage_ = fmt::format("line {}: {}", error->line, utf8_prefix(message, 100));
            }
        });
    }

    static xmlEntity* on_entity(void* self, const xmlChar* name) {
        xmlEntity* entity = nullptr;
        guarded(self, [&](Builder& builder) {
            builder.entity_text_ = fmt::format("&{};", view(name));
            entity = &builder.entity_;
            entity->name = name;
            entity->content = entity->orig = reinterpret_cast<xmlChar*>(builder.entity_text_.data());
            entity->length = static_cast<int>(builder.entity_text_.size());
        });
        return entity;
    }

    // NOLINTNEXTLINE(readability-function-size): libxml2 sets the parameters.
    static void on_open(void* self, const xmlChar* name, const xmlChar* prefix, const xmlChar* space,
                        int /*namespace_count*/, const xmlChar** /*namespaces*/, int count, int defaulted,
                        const xmlChar** fields) {
        guarded(self, [&](Builder& builder) {
            builder.attributes_.clear();
            for (const xmlChar** at = fields; at != fields + (5 * (count - defaulted)); at += 5) {
                builder.attributes_.push_back({view(at[0]), view(at[2]), view(at[3], at[4])});
            }
            builder.open({.name = view(name), .space = view(space == nullptr ? prefix : space)});
        });
    }

    Arena& arena() { return record_depth_ == 0 ? tree_ : record_; }

    /// Once it has reported a fault, libxml2 lets through bytes that are not UTF-8.
    std::string_view keep(std::string_view text) {
        return damage_.empty() ? arena().copy(text) : arena().copy(decode_text(text));
    }

    void open(Node element) {
        if (open_.size() > max_depth) {
            fail(ErrorCode::limit, fmt::format("The XML is nested more than {} levels deep.", max_depth));
        }
        element.parent = open_.size() > 1 ? open_.back().node : nullptr;
        element.attributes = attributes_;
        const bool is_record = record_depth_ == 0 && records_.is_record && records_.is_record(element);
        if (is_record && trim(text_).empty()) {
            text_.clear();  // The indentation between records would add up.
        }
        end_text();
        record_depth_ = is_record ? open_.size() : record_depth_;
        const std::span<Attribute> attributes = arena().make<Attribute>(attributes_.size());
        for (std::size_t i = 0; i < attributes.size(); ++i) {
            attributes[i] = {attributes_[i].name, attributes_[i].space, keep(attributes_[i].value)};
        }
        element.attributes = attributes;
        Node& node = arena().make<Node>(1).front() = element;
        if (!is_record) {
            link(node);
        }
        open_.push_back({.node = &node});
    }

    void close() {
        if (open_.size() == 1) {
            return;
        }
        end_text();
        const Node& node = *open_.back().node;
        open_.pop_back();
        if (open_.size() == record_depth_) {
            records_.take(node);
            record_.clear();
            record_depth_ = 0;
        }
    }

    void add_text(std::string_view text) {
        if (text_.size() > max_bytes_) {
            fail_too_large();
        }
        text_ += text;
    }

    void end_text() {
        if (!text_.empty() && open_.size() > 1) {
            link(arena().make<Node>(1).front() = {.value = keep(text_), .parent = open_.back().node});
        }
        text_.clear();
    }

    void link(Node& node) {
        Open& parent = open_.back();
        (parent.last_child == nullptr ? parent.node->first : parent.last_child->next) = &node;
        parent.last_child = &node;
    }

    Stream& bytes_;           ///< Valid only while parsing.
    const Records& records_;  ///< Likewise.
    std::size_t max_bytes_;
    std::string_view unread_;
    bool has_begun_ = false;
    /// Outlives the parse, because names lie in its dictionary.
    std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> parser_{nullptr, xmlFreeParserCtxt};
    Arena tree_{max_bytes_};
    Arena record_{max_bytes_};
    Node top_;
    std::vector<Open> open_{{.node = &top_}};
    std::size_t record_depth_ = 0;
    std::vector<Attribute> attributes_;
    std::string text_;
    xmlEntity entity_{.type = XML_ENTITY_DECL, .etype = XML_INTERNAL_PREDEFINED_ENTITY};
    std::string entity_text_;
    std::string damage_;
    std::exception_ptr failure_;
};

Document::Document() = default;
Document::Document(Stream& bytes, const Limits& limits, const Records& records)
    : builder_(std::make_unique<Builder>(bytes, limits, records)) {}
Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

const Node& Document::root() const {
    return builder_ ? builder_->root() : missing;
}

std::string_view Document::damage() const {
    return builder_ ? builder_->damage() : std::string_view();
}

}  // namespace recount::xml
