#include "claims/dates/period.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

namespace recount::dates {
namespace {

namespace chrono = std::chrono;

chrono::year_month_day civil(Day day) {
    return chrono::sys_days(chrono::days(day));
}

Day count_days(chrono::year_month_day date) {
    return static_cast<Day>(chrono::sys_days(date).time_since_epoch().count());
}

Day first_of(int year, int month) {
    return count_days(chrono::year(year) / 1 / 1 + chrono::months(month - 1));
}

Day add_months(Day day, int count) {
    const Date date = date_of(day);
    return std::min(first_of(date.year, date.month + count) + date.day,
                    first_of(date.year, date.month + count + 1)) -
           1;
}

Day add_working_days(Day day, int count) {
    const int step = count < 0 ? -1 : 1;
    while (count != 0) {
        day += step;
        count -= weekday_of(day) < 5 ? step : 0;
    }
    return day;
}

Period named(Period period, std::string_view preposition, std::string name) {
    period.preposition = preposition;
    period.name = std::move(name);
    return period;
}

Period years_from(int year, int count, Precision precision) {
    return between(first_of(year, 1), first_of(year + count, 1) - 1, precision);
}

}  // namespace

std::optional<Day> day_of(Date date) {
    if (date.month < 1 || date.month > 12 || date.day < 1 || date.day > 31) {
        return std::nullopt;
    }
    const chrono::year_month_day made = chrono::year(date.year) / date.month / date.day;
    return made.ok() ? std::optional(count_days(made)) : std::nullopt;
}

Date date_of(Day day) {
    const chrono::year_month_day date = civil(day);
    return {.year = static_cast<int>(date.year()),
            .month = static_cast<int>(static_cast<unsigned>(date.month())),
            .day = static_cast<int>(static_cast<unsigned>(date.day()))};
}

int weekday_of(Day day) {
    return (day % 7 + 10) % 7;
}

Day on_or_after(Day day, int weekday) {
    return day + (weekday - weekday_of(day) + 7) % 7;
}

Day easter(int year) {
    // The Gregorian computus: the Sunday after the church's full moon of spring.
    const int cycle = year % 19;
    const int century = year / 100;
    int moon = (19 * cycle + 15 + century - century / 4 - (8 * century + 13) / 25) % 30;
    moon -= moon == 29 || (moon == 28 && cycle > 10) ? 1 : 0;
    return on_or_after(first_of(year, 3) + 21 + moon, 6);
}

Day add(Day day, int count, Unit unit) {
    switch (unit) {
        case Unit::minute:
        case Unit::hour:
            return day;
        case Unit::day:
            return day + count;
        case Unit::working_day:
            return add_working_days(day, count);
        case Unit::weekend:
        case Unit::working_week:
        case Unit::week:
            return day + 7 * count;
        case Unit::fortnight:
            return day + 14 * count;
        case Unit::month:
            return add_months(day, count);
        case Unit::quarter:
            return add_months(day, 3 * count);
        case Unit::year:
            return add_months(day, 12 * count);
        case Unit::decade:
            return add_months(day, 120 * count);
        case Unit::century:
            return add_months(day, 1200 * count);
    }
    return day;
}

std::string iso(Day day, Precision precision) {
    const Date date = date_of(day);
    if (precision >= Precision::year) {
        return fmt::format("{:04}", date.year);
    }
    return precision >= Precision::month ? fmt::format("{:04}-{:02}", date.year, date.month)
                                         : fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
}

Period unit_around(Day day, Unit unit) {
    const Date date = date_of(day);
    const Day monday = day - weekday_of(day);
    switch (unit) {
        case Unit::weekend:
            return named(between(monday + 5, monday + 6), "on", "the weekend of " + iso(monday + 5));
        case Unit::working_week:
        case Unit::week:
            return named(between(monday, monday + (unit == Unit::week ? 6 : 4), Precision::week), "in",
                         "the week of " + iso(monday));
        case Unit::fortnight:
            return between(monday, monday + 13, Precision::week);
        case Unit::month:
            return named(months_from(date.year, date.month, 1), "in", iso(day, Precision::month));
        case Unit::quarter:
            return months_from(date.year, (date.month - 1) / 3 * 3 + 1, 3);
        case Unit::year:
            return named(years_from(date.year, 1, Precision::year), "in", iso(day, Precision::year));
        case Unit::decade:
            return named(years_from(date.year / 10 * 10, 10, Precision::decade), "in",
                         fmt::format("the {}s", date.year / 10 * 10));
        case Unit::century:
            return years_from(date.year / 100 * 100, 100, Precision::decade);
        default:
            return named(between(day, day), "on", iso(day));
    }
}

Period months_from(int year, int month, int count) {
    return between(first_of(year, month), first_of(year, month + count) - 1,
                   count == 3 ? Precision::quarter : Precision::month);
}

Period between(Day from, Day to, Precision precision) {
    return {.from = from, .to = to, .precision = precision};
}

Period relative(Period period, bool is_relative) {
    period.is_relative = period.is_relative || is_relative;
    return period;
}

Period unresolved() {
    return {.is_resolved = false};
}

}  // namespace recount::dates
