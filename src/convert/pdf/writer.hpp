#pragma once

#include <span>
#include <vector>

#include "convert/draft.hpp"
#include "convert/pdf/headings.hpp"

namespace recount::pdf {

/// Writes the blocks of one page after another as Markdown.
class Writer {
public:
    Writer(Draft& draft, std::span<const Bookmark> outline, const Vocabulary& vocabulary)
        : draft_(draft), headings_(outline), vocabulary_(vocabulary) {}

    void write(std::span<Block> blocks, int page, const BodyStyle& body);

private:
    [[nodiscard]] std::string markdown_of(const Block& block, markup::Place place,
                                          const BodyStyle& body) const;
    [[nodiscard]] std::string item_of(Block& block, const BodyStyle& body);

    Draft& draft_;
    Headings headings_;
    const Vocabulary& vocabulary_;
    std::vector<float> list_indents_;  ///< Of the lists that are open, outermost first.
};

/// Mends a word or a table that the end of a page has cut. A paragraph stays cut, so that its words keep
/// their page.
void mend_page_break(std::span<Block> page, std::span<Block> next_page);

}  // namespace recount::pdf
