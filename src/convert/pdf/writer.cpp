#include "convert/pdf/writer.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"

namespace recount::pdf {
namespace {

/// With the indentation, gaps and empty lines that the positions show.
std::string listing_of(const Block& block) {
    constexpr long max_spaces = 120;
    float left = block.lines.front().text.box.left;
    float pitch = 1e9F;
    std::vector<float> widths;
    for (std::size_t i = 0; i < block.lines.size(); ++i) {
        const Phrase& line = block.lines[i].text;
        left = std::min(left, line.box.left);
        pitch = i == 0 ? 1.4F * line.size : std::min(pitch, line.baseline - block.lines[i - 1].text.baseline);
        for (const Word& word : line.words) {
            widths.push_back(word.box.width() / static_cast<float>(count_code_points(word.text)));
        }
    }
    const float width = std::max(median(widths), 0.5F);
    std::string text;
    float baseline = block.lines.front().text.baseline;
    for (const auto& [line, is_new] : block.lines) {
        text += line.baseline - baseline > 1.6F * pitch ? "\n" : "";
        baseline = line.baseline;
        float x = left;
        for (const Word& word : line.words) {
            text.append(std::clamp(std::lround((word.box.left - x) / width), x == left ? 0L : 1L, max_spaces),
                        ' ');
            text += plain_letters(word.text);
            x = word.box.right;
        }
        text += '\n';
    }
    return text;
}

bool is_running_text(const Block& block) {
    return block.kind == Block::Kind::text || block.kind == Block::Kind::item;
}

/// "Chapter 3" on a line of its own, above the chapter's title.
bool is_title_label(const Block& block, const Block& next, const BodyStyle& body) {
    if (block.lines.size() != 1 || next.kind != Block::Kind::text || next.lines.size() > 3) {
        return false;
    }
    const Phrase& line = block.lines.front().text;
    const std::string& number = line.words.back().text;
    return line.words.size() == 2 && number.size() <= 4 &&
           number.find_first_not_of("0123456789IVXABCDEF") == std::string::npos &&
           line.size > 1.14F * body.size && next.lines.front().text.size > 1.05F * line.size;
}

}  // namespace

std::string Writer::markdown_of(const Block& block, markup::Place place, const BodyStyle& body) const {
    Prose prose(vocabulary_, place);
    for (const Block::Line& line : block.lines) {
        prose.add(line.text, line.is_new && place == markup::Place::paragraph);
    }
    return prose.markdown(!body.is_monospace);
}

std::string Writer::item_of(Block& block, const BodyStyle& body) {
    constexpr std::size_t max_depth = 6;
    Phrase& first = block.lines.front().text;
    const std::string label = first.words.front().text;
    const bool is_number = is_digit(label.front()) && label.size() <= 3 && !label.ends_with(']');
    // Markdown has no "(a)", so such a label stays in the text.
    if (is_number || is_bullet(label)) {
        first.words.erase(first.words.begin());
    }
    while (!list_indents_.empty() && block.indent < list_indents_.back() + 0.8F * first.size) {
        list_indents_.pop_back();
    }
    const std::size_t depth = std::min(list_indents_.size(), max_depth);
    list_indents_.push_back(block.indent);
    return markup::list_item(is_number ? label : "-", markdown_of(block, markup::Place::paragraph, body),
                             depth);
}

void Writer::write(std::span<Block> blocks, int page, const BodyStyle& body) {
    draft_.locate({.page = page});
    std::string list;
    const auto end_list = [&] {
        draft_.block(list);
        list.clear();
        list_indents_.clear();
    };
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        Block& block = blocks[i];
        Block* next = i + 1 < blocks.size() ? &blocks[i + 1] : nullptr;
        if (next != nullptr && is_title_label(block, *next, body)) {
            block.lines.front().text.size = next->lines.front().text.size;
            next->lines.insert(next->lines.begin(), block.lines.front());
            continue;
        }
        const int level = headings_.level_of(block, next, page, body);
        if (level == 0 && block.kind == Block::Kind::item) {
            list += item_of(block, body) + "\n";
            continue;
        }
        end_list();
        if (level > 0) {
            draft_.heading(level, markdown_of(block, markup::Place::heading, body));
        } else if (block.kind == Block::Kind::table) {
            write_table(block.table, draft_);
        } else if (block.kind == Block::Kind::code) {
            draft_.code(listing_of(block), "");
        } else {
            draft_.block(markdown_of(block, markup::Place::paragraph, body));
        }
    }
    end_list();
}

void mend_page_break(std::span<Block> page, std::span<Block> next_page) {
    if (!page.empty() && !next_page.empty() && page.back().kind == Block::Kind::table &&
        next_page.front().kind == Block::Kind::table) {
        inherit_header(next_page.front().table, page.back().table);
    }
    // Footnotes may lie between the halves, and so may a table with its caption.
    constexpr std::size_t reach = 4;
    page = page.last(std::min(page.size(), reach));
    next_page = next_page.first(std::min(next_page.size(), reach));
    const auto foot = std::ranges::find_if(page, [](const Block& block) {
        return is_running_text(block) && is_broken(block.lines.back().text.words.back().text);
    });
    const auto head = std::ranges::find_if(next_page, [](const Block& block) {
        return block.kind == Block::Kind::text &&
               is_lower_case(first_character(block.lines.front().text.words.front().text));
    });
    if (foot == page.end() || head == next_page.end() || head->lines.front().text.words.size() < 2) {
        return;
    }
    std::vector<Word>& words = head->lines.front().text.words;
    foot->lines.push_back({.text = Phrase::of({words.front()})});
    words.erase(words.begin());
}

}  // namespace recount::pdf
