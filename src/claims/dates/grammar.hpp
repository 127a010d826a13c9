#pragma once

#include <functional>
#include <optional>

#include "claims/dates.hpp"
#include "claims/dates/cursor.hpp"
#include "claims/dates/period.hpp"

namespace recount::dates {

/// What a reader knows besides the words.
struct Frame {
    std::optional<Time> anchor;
    Day today = 0;  ///< Arbitrary without an anchor: whatever is relative is then thrown away.
    Tense tense = Tense::unknown;
    int year = 0;                ///< Given by the other end of a range.
    bool after_in = false;       ///< "In March 20 came" names no day.
    std::optional<int> weekday;  ///< Said before a date, which must then fall on it.
    int depth = 0;
};

using Reading = std::optional<Period>;

// A reader that gives nothing may leave its cursor anywhere, except for `read_period`.

/// The longest of all the readings below, apart from ranges.
[[nodiscard]] Reading read_period(Cursor& cursor, const Frame& frame);
/// "From May to July", "2014-2018", "between 3 and 12 September".
[[nodiscard]] Reading read_range(Cursor& cursor, const Frame& frame);

// numeric.cpp
[[nodiscard]] Reading read_numeric_date(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_year(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_decade(Cursor& cursor, const Frame& frame);
/// "1996" or "nineteen ninety-six". Moves only if there is one.
[[nodiscard]] std::optional<int> take_year(Cursor& cursor);
/// The year that two digits stand for.
[[nodiscard]] int full_year(int two_digits);
/// Whether the number before the cursor counts what comes next.
[[nodiscard]] bool counts_something(const Cursor& cursor);

// yearly.cpp
[[nodiscard]] Reading read_month_date(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_season(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_holiday(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_numbered_part(Cursor& cursor, const Frame& frame);
/// "5", "5th" or "the fifth". Moves only if there is one.
[[nodiscard]] std::optional<int> take_day_number(Cursor& cursor);
[[nodiscard]] Reading day_period(Date date);
/// Of the things that `make` gives for -`reach` to `reach`, the one that the shift or else the tense picks.
[[nodiscard]] Reading pick(const Frame& frame, std::optional<Numbers> shift, int reach,
                           const std::function<Reading(int)>& make);
/// Something that comes once a year, in the year that follows it or else the one that is picked.
[[nodiscard]] Reading in_its_year(Cursor& cursor, const Frame& frame, std::optional<Numbers> shift,
                                  const std::function<Reading(int)>& make);

// relative.cpp
[[nodiscard]] Reading read_named_day(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_weekday(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_day_of_month(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_shifted_unit(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_vague(Cursor& cursor, const Frame& frame);

// durations.cpp
[[nodiscard]] Reading read_offset(Cursor& cursor, const Frame& frame);
[[nodiscard]] Reading read_stretch(Cursor& cursor, const Frame& frame);
/// "In two weeks".
[[nodiscard]] Reading read_time_ahead(Cursor& cursor, const Frame& frame);
/// When something began that has lasted "for five years".
[[nodiscard]] Reading read_time_so_far(Cursor& cursor, const Frame& frame);

}  // namespace recount::dates
