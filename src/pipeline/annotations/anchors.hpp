#pragma once

#include <set>
#include <string>
#include <vector>

#include "domain/annotation.hpp"
#include "store/extractions.hpp"

namespace recount {

/// A place in a part that has a picture or a link.
struct Anchor {
    Annotation annotation;  ///< As it is before anything is known of it.
    std::string name;       ///< What the annotation's text calls the picture or link.
    Span span;              ///< For a picture, with the message that it came with.
};

// Both give them in order.
[[nodiscard]] std::vector<Anchor> find_picture_anchors(Store& store, PartId id, const Part& part);
[[nodiscard]] std::vector<Anchor> find_link_anchors(const Part& part);

/// The keys of the annotations whose text the part has.
[[nodiscard]] std::set<std::string> annotations_in(const Part& part);

/// Whether the part is to get text from it.
[[nodiscard]] bool has_text(const Annotation& annotation);

/// Sets `awaits_vision` on the passages with a picture whose annotation is still to come.
void mark_unseen_pictures(Store& store, PartId id, StoredPart& stored);

/// The passages that the anchor lies in, with their header: what a model reads beside the picture.
[[nodiscard]] std::string parent_text(const StoredPart& stored, const Anchor& anchor);

}  // namespace recount
