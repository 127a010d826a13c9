#pragma once

#include <vector>

#include "convert/html/dom.hpp"

namespace recount::html {

/// One value for each node at or under a root.
template <typename Value>
class NodeMap {
public:
    explicit NodeMap(const Node& root) : root_(&root), values_(root.descendants().size() + 1) {}

    decltype(auto) operator[](const Node& node) { return values_[static_cast<std::size_t>(&node - root_)]; }
    decltype(auto) operator[](const Node& node) const {
        return values_[static_cast<std::size_t>(&node - root_)];
    }

private:
    const Node* root_;
    std::vector<Value> values_;
};

/// The part of a page to write.
struct Selection {
    const Node* headline = nullptr;  ///< Written first, where it lies outside `body`.
    const Node* body = nullptr;
    NodeMap<bool> dropped;  ///< Left out, with all that is inside them.
};

/// All that a reader would see of `node`.
[[nodiscard]] Selection select_all(const Node& node);

/// An article's own text where the page clearly is one, and otherwise all but the site's furniture.
[[nodiscard]] Selection select_main(const Node& root, bool claims_article, const Node* headline);

}  // namespace recount::html
