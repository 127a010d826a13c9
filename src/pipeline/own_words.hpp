#pragma once

#include <vector>

#include "skills/own_text.hpp"
#include "store/skill_evidence.hpp"

namespace recount {

struct OwnPassage {
    PassageKey key;
    OwnText text;  ///< Without words where none are the owner's.
    bool awaits_vision = false;
};

/// Every passage of the part; none if it is no longer live. This is the one place that decides whose words
/// can earn a skill, for both back ends.
[[nodiscard]] std::vector<OwnPassage> read_own_words(Store& store, const UnscannedPart& part, bool has_model);

}  // namespace recount
