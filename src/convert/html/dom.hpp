#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/html/tags.hpp"

namespace recount::html {

struct Attribute {
    std::string_view name;  ///< Lower case.
    std::string_view value;
};

/// An element or a stretch of text. Nodes lie in one array in document order, each followed by its
/// descendants, so use them only by reference, and only while their Document lives.
class Node {
public:
    /// For a range-based `for` loop.
    class Children {
    public:
        explicit Children(const Node* first, const Node* end) : at_(first), end_(end) {}
        [[nodiscard]] Children begin() const { return *this; }
        [[nodiscard]] Children end() const { return Children(end_, end_); }
        const Node& operator*() const { return *at_; }
        void operator++() { at_ = at_->after(); }
        bool operator==(const Children&) const = default;

    private:
        const Node* at_;
        const Node* end_;
    };

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool is_text() const { return kind_ == Kind::text; }
    /// Lower case; empty for text and for the root.
    [[nodiscard]] std::string_view tag() const { return is_text() ? std::string_view() : value_; }
    /// A text node's characters, with entities decoded; empty for an element.
    [[nodiscard]] std::string_view own_text() const { return is_text() ? value_ : std::string_view(); }

    /// Empty where there is none.
    [[nodiscard]] std::string_view attribute(std::string_view name) const;
    [[nodiscard]] bool has_attribute(std::string_view name) const;
    [[nodiscard]] bool has_class(std::string_view name) const;
    /// The words of an attribute such as `class` or `rel`.
    [[nodiscard]] std::vector<std::string_view> words(std::string_view name) const;

    /// Null for the root.
    [[nodiscard]] const Node* parent() const { return to_parent_ == 0 ? nullptr : this - to_parent_; }
    [[nodiscard]] Children children() const { return Children(this + 1, after()); }
    [[nodiscard]] std::span<const Node> descendants() const { return {this + 1, after()}; }
    /// The first node that is neither this one nor inside it; it may be the end of the array.
    [[nodiscard]] const Node* after() const { return this + 1 + descendants_; }
    /// True for the node itself too.
    [[nodiscard]] bool contains(const Node& other) const { return &other >= this && &other < after(); }

    /// Descendants in document order. An empty `tag` or `class_name` matches any element.
    [[nodiscard]] std::vector<const Node*> find_all(std::string_view tag,
                                                    std::string_view class_name = {}) const;
    /// The first of them, or null.
    [[nodiscard]] const Node* find(std::string_view tag, std::string_view class_name = {}) const;

    /// The text inside, without scripts and styles. White space is as in the source, and `br` and the edges
    /// of blocks add a "\n".
    [[nodiscard]] std::string text() const;

private:
    friend class TreeBuilder;

    std::string_view value_;
    std::span<const Attribute> attributes_;
    std::uint32_t descendants_ = 0;
    std::uint32_t to_parent_ = 0;
    Kind kind_ = Kind::block;
};

/// A page or a fragment of one, read-only. Missing end tags are implied as browsers imply them, but no
/// element is invented (`body`, `tbody`) or moved, `head` has no node, and `<tag/>` is empty, as in XHTML.
class Document {
public:
    /// Deeper elements become empty siblings, so recursion over a tree is safe and no text is lost.
    static constexpr std::size_t max_depth = 256;
    static constexpr std::size_t max_nodes = 5'000'000;

    /// Any UTF-8 text parses. Throws a Failure with `ErrorCode::limit` past `max_nodes`.
    explicit Document(std::string_view html);

    /// Holds the top-level nodes.
    [[nodiscard]] const Node& root() const { return nodes_.front(); }

private:
    std::unique_ptr<std::pmr::monotonic_buffer_resource> strings_;
    std::vector<Node> nodes_;
};

}  // namespace recount::html
