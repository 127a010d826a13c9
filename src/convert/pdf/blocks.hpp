#pragma once

#include <vector>

#include "convert/pdf/page.hpp"
#include "convert/pdf/table.hpp"
#include "convert/pdf/wording.hpp"

namespace recount::pdf {

/// How most of a document's text is set.
struct BodyStyle {
    float size = 10;
    bool is_bold = false;
    bool is_monospace = false;
};

struct Block {
    enum class Kind : std::uint8_t { text, item, code, table };

    struct Line {
        Phrase text;
        bool is_new = false;  ///< The line before it ended though there was room.
    };

    Kind kind = Kind::text;
    std::vector<Line> lines;
    Table table;
    float indent = 0;      ///< From the left of its column.
    bool is_full = false;  ///< Its last line runs to the right of its column.
};

/// The paragraphs, list items, code and tables of a layer, in the order of reading.
[[nodiscard]] std::vector<Block> blocks_of(Layer layer, std::vector<Phrase> labels, const BodyStyle& body,
                                           const Vocabulary& vocabulary);

}  // namespace recount::pdf
