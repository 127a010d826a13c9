#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "chunk/blocks.hpp"

namespace recount {

/// What chunks are packed from: a whole block, or a stretch of an oversized one.
struct Piece {
    Span span;
    BlockKind kind = BlockKind::paragraph;
    const Turn* turn = nullptr;
    Span table_header;       ///< The first row of its table, if it is in one.
    std::size_t weight = 0;  ///< Set by `append_split`.
    int depth = 0;           ///< How many splits it took to make the boundary before it; 0 between blocks.
};

[[nodiscard]] Piece whole_block(std::string_view markdown, const Block& block);

/// Appends `piece`, split as little as it takes for each result to have at most `max_tokens`: between a
/// turn's paragraphs, between rows, items or lines of code, between sentences, words, and at last anywhere.
void append_split(std::vector<Piece>& pieces, std::string_view markdown, Piece piece, std::size_t max_tokens);

}  // namespace recount
