#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "domain/claim.hpp"

namespace recount::dates {

/// Days since 1970-01-01.
using Day = int;

struct Date {
    int year = 0;
    int month = 0;
    int day = 0;
};

enum class Unit : std::uint8_t {
    minute,
    hour,
    day,
    working_day,
    weekend,
    working_week,
    week,
    fortnight,
    month,
    quarter,
    year,
    decade,
    century,
};

/// What must come before some words for them to be a date: "yesterday" needs nothing, "2019" a preposition,
/// and "June" one such as "in", which cannot introduce a person.
enum class Need : std::uint8_t { nothing, preposition, time_preposition };

/// The days that some words stand for, both ends included.
struct Period {
    Day from = 0;
    Day to = 0;
    Precision precision = Precision::day;
    std::optional<Time> instant;
    std::string_view preposition = "in";
    std::string name;  ///< As a noun, such as "the week of 2022-01-17". Empty where only its ends name it.
    bool is_resolved = true;
    bool is_relative = false;
    bool lacks_year = false;  ///< The tense chose it, and the other end of a range may know better.
    bool is_range = false;    ///< Something lasted through it.
    int edge = 0;             ///< -1 for "the start of" something, and 1 for "the end of".
    Need need = Need::nothing;
};

/// Nothing where the calendar has no such day.
[[nodiscard]] std::optional<Day> day_of(Date date);
[[nodiscard]] Date date_of(Day day);
/// Monday is 0.
[[nodiscard]] int weekday_of(Day day);
[[nodiscard]] Day on_or_after(Day day, int weekday);
[[nodiscard]] Day easter(int year);
/// Whole units on. A day that the month reached lacks becomes its last.
[[nodiscard]] Day add(Day day, int count, Unit unit);

/// "2022-01-21", "2022-01" or "2022".
[[nodiscard]] std::string iso(Day day, Precision precision = Precision::day);

/// The calendar's unit that holds the day. Weeks start on Monday, and a weekend belongs to its week.
[[nodiscard]] Period unit_around(Day day, Unit unit);
/// Months past December are in the next year.
[[nodiscard]] Period months_from(int year, int month, int count);
[[nodiscard]] Period between(Day from, Day to, Precision precision = Precision::day);
[[nodiscard]] Period relative(Period period, bool is_relative = true);
[[nodiscard]] Period unresolved();

}  // namespace recount::dates
