#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "claims/excerpt.hpp"

namespace recount::gates {

struct Cited {
    std::string_view text;
    const Utterance* utterance = nullptr;
};

struct DateVerdict {
    std::string refusal;  ///< Empty if the dates hold.
    std::vector<Span>
        written;  ///< Dates in the claim's text that its window grounds, in place of the source's words.
};

/// The window must be one that the resolver finds in the evidence, and a date that the claim writes and the
/// source does not must be its bound. A window that only repeats when the words were said is cleared.
[[nodiscard]] DateVerdict check_dates(Claim& claim, std::span<const Cited> cited, std::string_view header);

}  // namespace recount::gates
