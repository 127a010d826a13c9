#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

enum class BlockKind : std::uint8_t { paragraph, heading, list, quote, table, code, rule, turn };

/// A stretch of Markdown at the grain of a paragraph. It starts and ends with a byte that is not blank.
struct Block {
    BlockKind kind = BlockKind::paragraph;
    Span span;
    int level = 0;               ///< Of a heading.
    const Turn* turn = nullptr;  ///< Of a turn, whose block starts at its label. Points into the part.
};

/// The blocks of `markdown` within a span, in order. Together they hold every byte that is not blank.
/// Lists and quotes are not looked into, and an empty line ends them.
[[nodiscard]] std::vector<Block> find_blocks(std::string_view markdown, Span within);

/// Likewise for a part, where each turn is one block whatever it holds.
[[nodiscard]] std::vector<Block> find_blocks(const Part& part);

/// Without the white space at its ends.
[[nodiscard]] Span trim_span(std::string_view markdown, Span span);

}  // namespace recount
