#pragma once

#include <string_view>
#include <vector>

#include "claims/excerpt.hpp"

namespace recount::rules {

/// A sentence, or a block that holds none.
struct Piece {
    Span span;
    std::string_view reason;  ///< Why it is not prose; empty for a sentence.
    bool starts_paragraph = false;
};

/// The pieces of a stretch of an utterance, in order. Only white space and list markers lie between them.
[[nodiscard]] std::vector<Piece> find_pieces(std::string_view text, Span stretch, bool is_turn);

}  // namespace recount::rules
