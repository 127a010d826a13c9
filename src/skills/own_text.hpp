#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/skill.hpp"

namespace recount {

/// A stretch of a passage that is the owner's: a turn's words without their label, or text outside any turn.
struct OwnWords {
    Span span;
    std::optional<Time> time;  ///< The turn's, or else the document's.
    bool is_turn = false;      ///< A turn is plain words, and all else is Markdown.
    bool is_activity = false;  ///< Watched, searched or visited, rather than written.
};

/// All that an extractor of skills reads of one passage. It may look only inside `words`.
struct OwnText {
    std::string text;
    std::vector<OwnWords> words;  ///< In order, without overlap.
    std::string file_name;
    std::string file_type;  ///< The extension, in lower case.
    std::string family;
    std::string subproduct;
    bool has_assistant =
        false;  ///< Whether the owner is talking to an AI, and so often asks and does not do.
};

}  // namespace recount
