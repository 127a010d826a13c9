#pragma once

#include "base/time.hpp"
#include "convert/draft.hpp"
#include "convert/xml.hpp"

namespace recount {

/// Writes an RSS or Atom feed: its title and description, then each entry under a heading.
class FeedWriter {
public:
    FeedWriter(const Zone& zone, Draft& draft) : zone_(zone), draft_(draft) {}

    [[nodiscard]] static bool is_feed(const xml::Node& root);
    [[nodiscard]] static bool is_entry(const xml::Node& node) {
        return node.name == "item" || node.name == "entry";
    }

    /// Only the first call writes.
    void write_head(const xml::Node& root);
    void write_entry(const xml::Node& entry);

private:
    const Zone& zone_;
    Draft& draft_;
    bool has_head_ = false;
};

}  // namespace recount
