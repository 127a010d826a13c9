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

inline constexpr std::size_t iso_day_size = 10;

[[nodiscard]] inline std::string_view day_of(std::string_view bound) {
    return bound.substr(0, iso_day_size);
}

/// Why the window contradicts its evidence; empty if it does not. One that differs from the resolver's only
/// by convention becomes the resolver's. One that cannot be checked, or that only repeats when the words
/// were said, is cleared.
[[nodiscard]] std::string settle_window(Window& window, std::span<const Cited> cited,
                                        std::string_view header);

struct DateVerdict {
    std::string refusal;        ///< Empty if the dates hold.
    std::vector<Span> written;  ///< Dates in the claim's text that its window grounds.
};

/// Settles the window. A date that the claim writes, and the source does not, must then be its bound.
[[nodiscard]] DateVerdict check_dates(Claim& claim, std::span<const Cited> cited, std::string_view header);

}  // namespace recount::gates
