#pragma once

#include <vector>

#include "convert/pdf/phrase.hpp"
#include "convert/pdf/reply.hpp"
#include "convert/pdf/rules.hpp"

namespace recount::pdf {

/// The text of a page that runs in one direction, turned so that it is level. If it is read from right to
/// left it is also flipped, so that layout need know only one direction.
struct Layer {
    int degrees = 0;
    Box bounds;  ///< Of the page.
    std::vector<Phrase> phrases;
    Ruling ruling;
};

struct Page {
    int number = 0;
    Layer main;
    std::vector<Layer> others;
    /// Short texts in other directions, such as a table's slanted headings. Each is one word, placed in
    /// `main`.
    std::vector<Phrase> labels;
    std::vector<std::string> stamps;  ///< Text that runs along the edge of the page.
    bool needs_ocr = false;
    bool is_damaged = false;
};

[[nodiscard]] Page page_of(DrawnPage drawn, int number);

}  // namespace recount::pdf
