#pragma once

#include "base/time.hpp"
#include "convert/html/dom.hpp"
#include "domain/representation.hpp"

namespace recount::html {

/// What a page says about itself, in `meta` and `link` elements, JSON-LD and microdata.
struct PageFacts {
    std::string title;
    std::optional<Time> published;
    std::string author;
    std::string language;
    std::string url;
    bool is_article = false;
    const Node* headline = nullptr;  ///< The heading that shows the title, if there is one.
};

/// `zone` is for a date without an offset.
[[nodiscard]] PageFacts read_facts(const Node& root, const Zone& zone);

void describe(const PageFacts& facts, Description& description);

}  // namespace recount::html
