#include "chunk/pieces.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <unicode/uchar.h>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "chunk/sentences.hpp"
#include "chunk/sizes.hpp"

namespace recount {
namespace {

/// The offsets at which a span may be cut, in order.
using Cuts = std::vector<std::size_t>;
using Cutter = Cuts (*)(std::string_view markdown, Span span);

Cuts at_lines(std::string_view markdown, Span span) {
    Cuts cuts;
    const std::string_view text = markdown.substr(0, span.end);
    for (std::size_t offset = span.start; !next_line(text, offset).empty() && offset < span.end;) {
        cuts.push_back(offset);
    }
    return cuts;
}

/// The header stays with the first row.
Cuts at_rows(std::string_view markdown, Span span) {
    Cuts cuts = at_lines(markdown, span);
    cuts.erase(cuts.begin(), cuts.begin() + std::min<std::ptrdiff_t>(std::ssize(cuts), 2));
    return cuts;
}

/// Each fence stays with the line next to it.
Cuts inside_fences(std::string_view markdown, Span span) {
    const Cuts cuts = at_lines(markdown, span);
    return cuts.size() <= 2 ? Cuts() : Cuts(cuts.begin() + 1, cuts.end() - 1);
}

Cuts at_items(std::string_view markdown, Span span) {
    Cuts cuts = at_lines(markdown, span);
    std::erase_if(cuts,
                  [&](std::size_t offset) { return list_marker_size(next_line(markdown, offset)) == 0; });
    return cuts;
}

/// Most lines of wrapped prose start with a small letter. Those of a log or a list of names do not.
Cuts at_lines_unless_wrapped(std::string_view markdown, Span span) {
    const Cuts cuts = at_lines(markdown, span);
    const auto wrapped = std::ranges::count_if(cuts, [&](std::size_t offset) {
        offset = std::min(markdown.find_first_not_of(" \t>", offset), span.end - 1);
        return u_islower(static_cast<UChar32>(next_code_point(markdown, offset))) != 0;
    });
    return wrapped * 3 > std::ssize(cuts) ? Cuts() : cuts;
}

Cuts at_sentences(std::string_view markdown, Span span) {
    Cuts cuts;
    for (const Span sentence : find_sentences(markdown, span)) {
        cuts.push_back(sentence.end);
    }
    return cuts;
}

/// Coarsest first.
std::span<const Cutter> cutters_for(BlockKind kind) {
    static constexpr std::array<Cutter, 3> table = {at_rows, at_lines, at_sentences};
    static constexpr std::array<Cutter, 2> code = {inside_fences, at_lines};
    static constexpr std::array<Cutter, 3> list = {at_items, at_sentences, at_lines};
    static constexpr std::array<Cutter, 3> prose = {at_lines_unless_wrapped, at_sentences, at_lines};
    switch (kind) {
        case BlockKind::table:
            return table;
        case BlockKind::code:
            return code;
        case BlockKind::list:
            return list;
        default:
            return prose;
    }
}

class BlockSplitter {
public:
    BlockSplitter(std::vector<Piece>& pieces, std::string_view markdown, std::size_t max_tokens)
        : pieces_(pieces), markdown_(markdown), max_tokens_(max_tokens) {}

    void split_block(const Piece& piece) {
        if (piece.kind != BlockKind::turn) {
            split(piece, 0);
        } else if (!append_if_it_fits(piece)) {
            split_turn(piece);
        }
    }

private:
    bool append_if_it_fits(Piece piece) {
        piece.span = trim_span(markdown_, piece.span);
        piece.weight = weigh(piece.span.of(markdown_));
        const bool fits = piece.weight <= max_tokens_ * weight_per_token;
        if (fits && piece.span.size() != 0) {
            pieces_.push_back(piece);
        }
        return fits;
    }

    void split_turn(const Piece& turn) {
        const Span words{.start = std::clamp(turn.turn->span.start, turn.span.start, turn.span.end),
                         .end = turn.span.end};
        std::vector<Block> blocks = find_blocks(markdown_, words);
        blocks.resize(std::max<std::size_t>(blocks.size(), 1), {.span = turn.span});
        for (const Block& block : blocks) {
            const bool first = &block == blocks.data();
            Piece inner = whole_block(markdown_, block);
            inner.turn = turn.turn;
            inner.span.start = first ? turn.span.start : inner.span.start;
            inner.depth = first ? turn.depth : 1;
            split(inner, 0);
        }
    }

    // NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than there are cutters.
    void split(Piece piece, std::size_t attempt) {
        if (append_if_it_fits(piece)) {
            return;
        }
        const Span whole = trim_span(markdown_, piece.span);
        const std::span<const Cutter> cutters = cutters_for(piece.kind);
        Cuts cuts = attempt < cutters.size() ? cutters[attempt](markdown_, whole) : anywhere(whole);
        cuts.push_back(whole.end);
        std::size_t start = whole.start;
        for (const std::size_t end : cuts) {
            piece.span = {.start = start, .end = end};
            split(piece, attempt + 1);
            piece.depth = static_cast<int>(attempt) + 2;
            start = end;
        }
    }

    /// After a word or clause where one ends in the second half of what fits.
    [[nodiscard]] Cuts anywhere(Span span) const {
        Cuts cuts;
        while (true) {
            const std::string_view most = token_prefix(span.of(markdown_), max_tokens_);
            if (most.size() == span.size()) {
                return cuts;
            }
            const std::size_t half = most.size() / 2;
            std::size_t last = most.substr(half).rfind(' ');
            last = last == std::string_view::npos ? most.substr(half).find_last_of(",;\t") : last;
            span.start += last == std::string_view::npos ? most.size() : half + last + 1;
            cuts.push_back(span.start);
        }
    }

    std::vector<Piece>& pieces_;
    std::string_view markdown_;
    std::size_t max_tokens_;
};

}  // namespace

Piece whole_block(std::string_view markdown, const Block& block) {
    Piece piece{.span = block.span, .kind = block.kind, .turn = block.turn};
    if (block.kind == BlockKind::table) {
        const std::size_t row = std::min(block.span.of(markdown).find('\n'), block.span.size());
        piece.table_header = {.start = block.span.start, .end = block.span.start + row};
    }
    return piece;
}

void append_split(std::vector<Piece>& pieces, std::string_view markdown, Piece piece,
                  std::size_t max_tokens) {
    BlockSplitter(pieces, markdown, max_tokens).split_block(piece);
}

}  // namespace recount
