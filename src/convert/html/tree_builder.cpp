#include "convert/html/tree_builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"

namespace recount::html {
namespace {

/// Less than for blocks, so that hundreds of unclosed `font` tags leave room for the tables after them.
constexpr std::size_t max_inline_depth = Document::max_depth - 64;
constexpr std::size_t max_attributes = 256;

auto is(Kind kind) {
    return [kind](const Node& node) { return node.kind() == kind; };
}

bool is_any_block(const Node& node) {
    return is_block(node.kind());
}

/// Tags inside these close nothing outside them.
bool is_scope(const Node& node) {
    return node.kind() == Kind::table || node.kind() == Kind::cell || node.tag() == "template";
}

bool is_item_scope(const Node& node) {
    return is_scope(node) || node.kind() == Kind::list || node.tag() == "dl";
}

}  // namespace

TreeBuilder::TreeBuilder(std::pmr::memory_resource& strings) : strings_(&strings), nodes_(1), open_(1) {}

template <typename Wanted, typename Barrier>
std::size_t TreeBuilder::find_open(Wanted wanted, Barrier is_barrier) const {
    for (std::size_t depth = open_.size() - 1; depth > 0; --depth) {
        if (!open_[depth].is_ended && wanted(open_node(depth))) {
            return depth;
        }
        if (is_barrier(open_node(depth))) {
            break;
        }
    }
    return 0;
}

void TreeBuilder::close_implied_by(Kind kind) {
    if (kind == Kind::link) {
        close_from(find_open(is(Kind::link), is_any_block));
    }
    if (!is_block(kind)) {
        return;
    }
    const auto is_left_open = [](const Node& node) { return node.tag() == "svg" || node.tag() == "select"; };
    close_from(find_open(is_left_open, is_any_block));
    close_from(find_open(is(Kind::paragraph), is_any_block));
    if (kind == Kind::heading) {
        close_from(find_open(is(kind), is_any_block));
    } else if (kind == Kind::item || kind == Kind::term) {
        close_from(find_open(is(kind), is_item_scope));
    } else if (kind > Kind::table) {
        close_from(find_open([](const Node& node) { return node.tag() == "caption"; }, is(Kind::table)));
        for (const Kind part : {Kind::cell, Kind::row, Kind::row_group}) {
            close_from(part >= kind ? find_open(is(part), is(Kind::table)) : 0);
        }
    } else if (kind == Kind::table) {
        close_from(find_open(is(Kind::table), is(Kind::cell)));
    }
}

void TreeBuilder::start(std::string_view name, std::span<const Attribute> attributes, bool is_self_closing) {
    // All that belongs in a head is unseen anyway, and an unclosed one must not hide the page.
    if (name == "head") {
        return;
    }
    flush_text();
    const Tag tag = look_up_tag(name);
    close_implied_by(tag.kind);
    append(tag.kind, tag.name.empty() ? keep(name) : tag.name).attributes_ = keep(attributes);

    const bool holds_only_text = name == "script" || name == "style";
    const std::size_t max_depth = is_block(tag.kind) ? Document::max_depth : max_inline_depth;
    if (!tag.is_void && !is_self_closing && (open_.size() < max_depth || holds_only_text)) {
        open_.push_back({.index = nodes_.size() - 1});
    }
}

void TreeBuilder::end(std::string_view name) {
    if (name == "body" || name == "html") {
        return;
    }
    flush_text();
    const Kind kind = look_up_tag(name).kind;
    const auto is_wanted = [&](const Node& node) {
        return node.kind() == kind && (kind == Kind::heading || node.tag() == name);
    };
    const std::size_t depth = kind >= Kind::table  ? find_open(is_wanted, is(Kind::table))
                              : kind == Kind::item ? find_open(is_wanted, is_item_scope)
                                                   : find_open(is_wanted, is_scope);
    if (depth == 0) {
        if (kind == Kind::paragraph || kind == Kind::line_break) {
            start(name, {}, true);
        }
    } else if (!is_block(kind) && kind != Kind::unseen && find_open(is_any_block, is_scope) > depth) {
        open_[depth].is_ended = true;
    } else {
        close_from(depth);
    }
}

void TreeBuilder::close_from(std::size_t depth) {
    while (depth > 0 && (open_.size() > depth || open_.back().is_ended)) {
        const std::size_t index = open_.back().index;
        nodes_[index].descendants_ = static_cast<std::uint32_t>(nodes_.size() - index - 1);
        open_.pop_back();
    }
}

std::vector<Node> TreeBuilder::finish() && {
    flush_text();
    close_from(1);
    nodes_.front().descendants_ = static_cast<std::uint32_t>(nodes_.size() - 1);
    return std::move(nodes_);
}

void TreeBuilder::flush_text() {
    if (!text_.empty()) {
        append(Kind::text, keep(text_));
        text_.clear();
    }
}

Node& TreeBuilder::append(Kind kind, std::string_view value) {
    if (nodes_.size() > Document::max_nodes) {
        fail(ErrorCode::limit,
             fmt::format("The HTML has more than {} elements and runs of text.", Document::max_nodes),
             "Split it into smaller pages.");
    }
    Node& node = nodes_.emplace_back();
    node.kind_ = kind;
    node.value_ = value;
    node.to_parent_ = static_cast<std::uint32_t>(nodes_.size() - 1 - open_.back().index);
    return node;
}

std::string_view TreeBuilder::keep(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    char* copy = strings_.allocate_object<char>(text.size());
    std::ranges::copy(text, copy);
    return {copy, text.size()};
}

std::span<const Attribute> TreeBuilder::keep(std::span<const Attribute> attributes) {
    const std::size_t count = std::min(attributes.size(), max_attributes);
    if (count == 0) {
        return {};
    }
    auto* copies = strings_.allocate_object<Attribute>(count);
    for (std::size_t i = 0; i < count; ++i) {
        std::construct_at(copies + i,
                          Attribute{.name = keep(attributes[i].name), .value = keep(attributes[i].value)});
    }
    return {copies, count};
}

}  // namespace recount::html
