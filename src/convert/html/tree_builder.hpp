#pragma once

#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/html/dom.hpp"

namespace recount::html {

/// Nests a tokenizer's tags and text. It has the rules of HTML's tree construction that decide where an
/// element ends, and none that copy or move elements: those are what take quadratic time on hostile pages.
class TreeBuilder {
public:
    /// Copies all names, values and text into `strings`.
    explicit TreeBuilder(std::pmr::memory_resource& strings);

    void start(std::string_view name, std::span<const Attribute> attributes, bool is_self_closing);
    void end(std::string_view name);
    void text(std::string_view text) { text_ += text; }
    [[nodiscard]] std::vector<Node> finish() &&;

private:
    struct Open {
        std::size_t index = 0;
        bool is_ended = false;  ///< Its end tag came while a block inside it was open.
    };

    [[nodiscard]] const Node& open_node(std::size_t depth) const { return nodes_[open_[depth].index]; }
    template <typename Wanted, typename Barrier>
    [[nodiscard]] std::size_t find_open(Wanted wanted, Barrier is_barrier) const;

    void close_implied_by(Kind kind);
    void close_from(std::size_t depth);
    void flush_text();
    Node& append(Kind kind, std::string_view value);
    std::string_view keep(std::string_view text);
    std::span<const Attribute> keep(std::span<const Attribute> attributes);

    std::pmr::polymorphic_allocator<> strings_;
    std::vector<Node> nodes_;
    std::vector<Open> open_;  ///< The root is first, so a depth of 0 can mean "none".
    std::string text_;
};

}  // namespace recount::html
