#pragma once

#include <limits>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/fact.hpp"
#include "facts/predicates.hpp"

namespace recount::facts {

/// Days since 1970-01-01.
using Day = int;
constexpr Day no_day = std::numeric_limits<Day>::min();

/// Of an ISO date or time; `no_day` for an empty one.
[[nodiscard]] Day day_of(std::string_view iso);
[[nodiscard]] std::string iso_of(Day day);
[[nodiscard]] Day day_said(const Testimony& testimony);
/// The last day of its window, or the day that it was said if that falls within the window: what happened
/// "this year" has happened by then.
[[nodiscard]] Day day_reached(const Testimony& testimony);
[[nodiscard]] bool overlap(const Window& one, const Window& other);

/// What tells a fact from the others of its subject and predicate.
[[nodiscard]] std::string key_of(const Testimony& testimony);
/// Of several that date one thing: the last one said, or another that is more exact and agrees with it.
[[nodiscard]] const Testimony* best_dated(std::span<const Testimony* const> testimonies,
                                          std::string Window::* bound);
/// Whether the object is a country, which a town in it does not replace.
[[nodiscard]] bool names_country(const Testimony& testimony);

/// One stretch of time through which one value held, or one time that something happened.
struct Episode {
    std::string key;
    std::string from;
    std::string to;
    std::string until{open_ended};
    std::map<const Testimony*, Stance> stances;
    std::set<std::size_t> rivals;  ///< Indexes of episodes.
};

/// A disagreement with more sides than this names only some of them.
constexpr std::size_t max_rivals = 16;
void make_rivals(std::span<Episode> episodes, std::size_t one, std::size_t other);

// Both take the evidence in the order in which it was said, and give each value's episodes in order.
[[nodiscard]] std::vector<Episode> episodes_of_state(std::span<const Testimony> evidence, Shape shape);
[[nodiscard]] std::vector<Episode> episodes_of_events(std::span<const Testimony> evidence, Shape shape);

}  // namespace recount::facts
