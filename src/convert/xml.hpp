#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/stream.hpp"
#include "domain/limits.hpp"

/// The XML reader for all formats. It loads nothing from outside and expands no entity but XML's own five:
/// any other stays as written, such as "&nbsp;".
namespace recount::xml {

/// Deeper nesting fails with `ErrorCode::limit`, so code may walk a tree by recursion.
constexpr std::size_t max_depth = 256;

struct Attribute {
    std::string_view name;   ///< Without its prefix.
    std::string_view space;  ///< The namespace's URI; empty without a prefix.
    std::string_view value;
};

/// An element or a stretch of text. Asking for what is not there gives a missing node or empty text, never an
/// error, so look-ups can be chained. Names are matched without their prefixes.
struct Node {
    std::string_view name;   ///< Empty for text.
    std::string_view space;  ///< The namespace's URI, or the prefix if that was never declared.
    std::string_view value;  ///< Of text.
    std::span<const Attribute> attributes;
    const Node* parent = nullptr;
    const Node* first = nullptr;
    const Node* next = nullptr;

    /// False for a missing node.
    explicit operator bool() const { return !name.empty() || !value.empty(); }
    [[nodiscard]] bool is_text() const { return !value.empty(); }

    /// The first child with this name.
    [[nodiscard]] const Node& operator[](std::string_view child) const;
    /// The first element with this name at any depth below.
    [[nodiscard]] const Node& find(std::string_view descendant) const;
    /// All such elements, without looking inside them.
    [[nodiscard]] std::vector<const Node*> find_all(std::string_view descendant) const;
    [[nodiscard]] std::string_view attribute(std::string_view key) const;
    /// All the text inside, end to end.
    [[nodiscard]] std::string text() const;

    /// Goes through the children, text included.
    struct Iterator {
        const Node* node = nullptr;

        const Node& operator*() const { return *node; }
        void operator++() { node = node->next; }
        bool operator==(const Iterator&) const = default;
    };
    [[nodiscard]] Iterator begin() const { return {first}; }
    [[nodiscard]] static Iterator end() { return {}; }
};

/// Elements that are handed over one by one and then forgotten, so that a long file needs little memory.
struct Records {
    /// Asked as an element opens, outside any record. It has its attributes and ancestors by then.
    std::function<bool(const Node&)> is_record;
    /// Called as it closes. Its ancestors hold all that came before it, apart from other records.
    std::function<void(const Node&)> take;
};

class Document {
public:
    /// Without elements.
    Document();
    /// Honours the declared charset, and reads as much of damaged XML as it can. Fails with
    /// `ErrorCode::limit` if the tree, or one record, needs more memory than `limits.whole_file_bytes`.
    Document(Stream& bytes, const Limits& limits, const Records& records = {});
    Document(Document&&) noexcept;
    Document& operator=(Document&&) noexcept;
    ~Document();

    /// Missing if there is no element at all.
    [[nodiscard]] const Node& root() const;
    /// The first fault, such as "line 3: Premature end of data in tag a"; empty for well-formed XML.
    [[nodiscard]] std::string_view damage() const;

private:
    class Builder;
    std::unique_ptr<Builder> builder_;
};

}  // namespace recount::xml
