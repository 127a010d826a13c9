#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/claim.hpp"

namespace recount {

/// How a claim names the owner where neither the source nor `--owner` does.
inline constexpr std::string_view unnamed_owner = "the owner";

/// A stretch of one passage by one speaker: a turn's words without their label, or text outside any turn.
struct Utterance {
    Span span;  ///< In the excerpt's text.
    std::string
        speaker;  ///< The name that stands for "I". Empty where it is unknown, as in a saved web page.
    /// What relative dates count from, at the speaker's own offset: the turn's time, or else the document's.
    std::optional<Time> time;
    bool is_turn = false;  ///< A turn is plain words, and all else is Markdown.
};

/// All that an extractor reads of one passage. What may yield no claim, such as an assistant's turn, is in
/// the text but in no utterance.
struct Excerpt {
    std::string header;  ///< The chunk's context: its title, section path and stated date.
    std::string text;
    std::vector<Utterance> utterances;  ///< In order, without overlap.
};

/// Of its utterances.
[[nodiscard]] inline std::size_t readable_bytes(const Excerpt& excerpt) {
    std::size_t size = 0;
    for (const Utterance& utterance : excerpt.utterances) {
        size += utterance.span.size();
    }
    return size;
}

/// A span of the excerpt itself, or of one before it.
struct Support {
    std::size_t excerpts_back = 0;
    Span span;
};

struct Proposal {
    Claim claim;
    Span origin;                   ///< Inside one utterance.
    std::vector<Support> support;  ///< Whatever else it rests on, such as the sentence that names its "she".
};

/// Something that made no claim.
struct Drop {
    Span span;           ///< Empty where the model's quote is not in the text.
    std::string reason;  ///< A few words, such as "question" or "a name that the source lacks: Initech".
    std::string text;    ///< The claim that was refused, if it came that far.
};

/// What one back end makes of one excerpt.
struct Extraction {
    std::vector<Proposal> claims;
    std::vector<Drop> drops;
};

}  // namespace recount
