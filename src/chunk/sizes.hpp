#pragma once

#include <cstddef>
#include <string_view>

namespace recount {

// Changing anything here changes chunks, and so the keys of stored work. See store/cutting.hpp.

/// In estimated tokens.
struct ChunkSize {
    std::size_t target = 0;  ///< Blocks are joined up to this size.
    std::size_t max = 0;     ///< A block or section up to this size stays whole. No chunk is larger.
    std::size_t across_turns = target;  ///< The target where two turns meet.
};

/// With its context header, a chunk has to fit an embedder's window of 256 tokens.
constexpr ChunkSize prose_size{.target = 200, .max = 200};
/// Talk changes its subject sooner than prose does.
constexpr ChunkSize conversation_size{.target = 100, .max = 140};
/// Different turns are joined only up to this size, since a search goes by who speaks. A turn of a few
/// sentences stands alone, and ranking makes up for the context that it lacks.
constexpr std::size_t turns_tokens = 50;

// The most that a context header shows of each thing, in bytes.
constexpr std::size_t max_title_bytes = 300;
constexpr std::size_t max_heading_bytes = 120;
constexpr std::size_t max_speaker_bytes = 80;
constexpr std::size_t max_table_header_bytes = 200;

/// Sizes are summed in fractions of a token, so that the whole weighs as much as its pieces.
constexpr std::size_t weight_per_token = 32;

/// A fixed estimate that depends on no model, so that a change of embedder leaves the chunks as they are.
[[nodiscard]] std::size_t weigh(std::string_view text);

/// The longest start of `text` that has at most `tokens`. It never ends inside a character.
[[nodiscard]] std::string_view token_prefix(std::string_view text, std::size_t tokens);

}  // namespace recount
