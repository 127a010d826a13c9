#pragma once

#include <span>
#include <vector>

#include "facts/episode.hpp"

namespace recount::facts {

/// What one testimony tells of when a state held.
struct Stretch {
    const Testimony* by = nullptr;
    /// It surely held on these days. For an ending they are the day by which it was over.
    Day first = no_day;
    Day last = no_day;
    bool begins = false;
    bool ends = false;
    bool has_from = false;  ///< Whether the testimony's window gives the state's bound.
    bool has_to = false;
    /// It has no date of its own, and comes after a beginning that its document tells of earlier.
    bool follows = false;

    /// Whether it has a place in time, at which the state held.
    [[nodiscard]] bool attests() const;
    /// Said in the past tense, which neither ends a state nor shows that it lasts.
    [[nodiscard]] bool looks_back() const { return by->aspect == Aspect::past; }
    /// Nothing places it, so it is of the value's latest episode.
    [[nodiscard]] bool is_loose() const { return first == no_day && !begins && !follows; }
};

/// Of all but denials, by their first day and then in the order of speaking.
[[nodiscard]] std::vector<Stretch> stretches_of(std::span<const Testimony> evidence);

/// The stretches of one episode, in order.
using Run = std::vector<const Stretch*>;

/// Whether `later` shows that what `earlier` attests is over, and does not just disagree with it.
[[nodiscard]] bool comes_after(const Testimony& earlier, Day earlier_day, const Testimony& later,
                               Day later_day);
/// The day before it was said, or else before it was recorded.
[[nodiscard]] Day eve_of(const Testimony& testimony);

/// Where a predicate has one value at a time: ends each open episode by its successor, and makes rivals of
/// those that cannot be put in order.
void settle_succession(std::span<Episode> episodes, std::span<const Run> runs);

}  // namespace recount::facts
