#include "chunk/blocks.hpp"

#include "base/markdown.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

/// Reads one block at a time, looking at most one line ahead.
class BlockScanner {
public:
    BlockScanner(std::string_view markdown, Span within)
        : text_(markdown.substr(0, within.end)), next_(within.start) {
        advance();
    }

    void append_to(std::vector<Block>& blocks) {
        while (!line_.empty()) {
            if (trim(line_).empty()) {
                advance();
                continue;
            }
            const std::size_t start = position();
            Block block = read_block();
            block.span = trim_span(text_, {.start = start, .end = position()});
            in_list_ = block.kind == BlockKind::list || (in_list_ && is_space(text_[start]));
            blocks.push_back(block);
        }
    }

private:
    [[nodiscard]] std::size_t position() const { return next_ - line_.size(); }

    std::string_view advance() {
        const std::string_view passed = line_;
        line_ = next_line(text_, next_);
        return passed;
    }

    [[nodiscard]] bool at_table() const {
        std::size_t after = next_;
        return line_.contains('|') && is_table_delimiter(next_line(text_, after));
    }

    [[nodiscard]] bool at_block_end() const {
        return trim(line_).empty() || heading_level(line_) != 0 || is_rule(line_) || Fence::opened_by(line_);
    }

    Block read_block() {
        if (const Fence fence = Fence::opened_by(line_)) {
            advance();
            while (!line_.empty() && !fence.is_closed_by(advance())) {
            }
            return {.kind = BlockKind::code};
        }
        if (const int level = heading_level(line_); level != 0) {
            return heading(advance(), level);
        }
        // With nothing above it, "===" is a rule, or the line over a title in reStructuredText.
        if (is_rule(line_) || underline_level(line_) != 0) {
            advance();
            return {.kind = BlockKind::rule};
        }
        if (at_table()) {
            return read_to_block_end(BlockKind::table);
        }
        if (list_marker_size(line_) != 0) {
            return read_to_block_end(BlockKind::list);
        }
        return trim(line_).starts_with('>') ? read_to_block_end(BlockKind::quote) : read_paragraph();
    }

    Block read_to_block_end(BlockKind kind) {
        advance();
        while (!at_block_end() && (kind == BlockKind::table || !at_table())) {
            advance();
        }
        return {.kind = kind};
    }

    Block read_paragraph() {
        const std::string_view first = advance();
        bool indented = indentation(first) >= 4;
        if (const int level = underline_level(line_); level != 0 && !indented) {
            advance();
            return heading(first, level);
        }
        while (!at_block_end() && !at_table() && !at_first_item()) {
            indented = indentation(advance()) >= 4 && indented;
        }
        return {.kind = indented && !in_list_ ? BlockKind::code : BlockKind::paragraph};
    }

    /// A wrapped line may happen to start with "1984. ", so only a bullet or a 1 ends a paragraph.
    [[nodiscard]] bool at_first_item() const {
        const std::string_view marker = trim(line_.substr(0, list_marker_size(line_)));
        return marker.size() == 1 || (marker.size() == 2 && marker.front() == '1');
    }

    /// One without words, such as a lone logo, names no section.
    static Block heading(std::string_view line, int level) {
        return heading_text(line).empty() ? Block{} : Block{.kind = BlockKind::heading, .level = level};
    }

    std::string_view text_;
    std::size_t next_;
    std::string_view line_;
    bool in_list_ = false;
};

}  // namespace

std::vector<Block> find_blocks(std::string_view markdown, Span within) {
    std::vector<Block> blocks;
    BlockScanner(markdown, within).append_to(blocks);
    return blocks;
}

std::vector<Block> find_blocks(const Part& part) {
    std::vector<Block> blocks;
    std::size_t start = 0;
    for (const Turn& turn : part.turns) {
        BlockScanner(part.markdown, {.start = start, .end = turn.label_start}).append_to(blocks);
        const Span span = trim_span(part.markdown, {.start = turn.label_start, .end = turn.span.end});
        if (span.size() != 0) {
            blocks.push_back({.kind = BlockKind::turn, .span = span, .turn = &turn});
        }
        start = turn.span.end;
    }
    BlockScanner(part.markdown, {.start = start, .end = part.markdown.size()}).append_to(blocks);
    return blocks;
}

Span trim_span(std::string_view markdown, Span span) {
    const std::string_view text = trim(span.of(markdown));
    const auto start = static_cast<std::size_t>(text.begin() - markdown.begin());
    return {.start = start, .end = start + text.size()};
}

}  // namespace recount
