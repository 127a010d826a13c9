// What comes once a year: named months and their days, seasons, holidays, quarters and numbered weeks.

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "base/text.hpp"
#include "claims/dates/grammar.hpp"

namespace recount::dates {
namespace {

struct Year {
    int number = 0;
    bool is_relative = false;
};

bool take_joined_mark(Cursor& cursor) {
    return cursor.peek().is_joined && cursor.peek(1).is_joined && (cursor.take("-") || cursor.take("/"));
}

/// ", 2019", "of last year" or "'19".
std::optional<Year> take_year_after(Cursor& cursor, const Frame& frame) {
    Cursor rest = cursor;
    const bool has_of = rest.take("of");
    const bool has_comma = !has_of && rest.take(",");
    if (!has_of && !has_comma && !take_joined_mark(rest)) {
        rest.take("in");
    }
    std::optional<Year> year;
    if (const auto number = take_year(rest)) {
        year = rest.sees(Term::counted) ? std::nullopt : std::optional(Year{.number = *number});
    } else if ((rest.take("'") || (has_of && rest.peek().value > 31)) && rest.peek().digits == 2) {
        year = {.number = full_year(rest.peek().value)};
        rest.advance();
    } else if (const auto shift = has_of && rest.take("the") ? Numbers{} : rest.take(Term::shift);
               shift && !has_comma && rest.take("year")) {
        year = {.number = date_of(frame.today).year + (*shift)[0], .is_relative = true};
    }
    cursor = year ? rest : cursor;
    return year;
}

/// How badly a period fits the direction in which it is sought. Nothing where it does not fit at all.
std::optional<int> misfit(const Period& period, const Frame& frame, std::optional<Numbers> shift) {
    const int distance = std::max({period.from - frame.today, frame.today - period.to, 0});
    if (frame.weekday && (weekday_of(period.from) != frame.weekday || distance > 366)) {
        return std::nullopt;
    }
    const int direction = shift ? (*shift)[0] : 0;
    const bool fits = direction != 0 ? (direction < 0 ? period.to < frame.today : period.from > frame.today)
                                     : (frame.tense != Tense::past || period.from <= frame.today) &&
                                           (frame.tense != Tense::future || period.to >= frame.today);
    const bool is_this_years =
        shift && direction == 0 && date_of(period.from).year == date_of(frame.today).year;
    return fits ? std::optional(is_this_years ? std::min(distance, 1) : distance) : std::nullopt;
}

struct MonthWord {
    int month = 0;
    bool is_doubtful = false;  ///< It is also a common word, and has no capital.
    bool is_name = false;
};

std::optional<MonthWord> take_month(Cursor& cursor) {
    const Token& word = cursor.peek();
    const auto month = cursor.take(Term::month);
    if (!month) {
        return std::nullopt;
    }
    if (word.text.size() <= 4 && word.text != "may" && !word.text.starts_with("ju") &&
        cursor.peek(1).digits > 0) {
        cursor.take(".");
    }
    return MonthWord{.month = (*month)[0],
                     .is_doubtful = word.may_start(Term::homograph) && !word.is_capital,
                     .is_name = word.may_start(Term::given_name)};
}

/// The day after a month's name.
std::optional<int> take_day_after(Cursor& cursor, const Frame& frame) {
    Cursor rest = cursor;
    if (Cursor year = cursor; take_year(year)) {
        return std::nullopt;
    }
    take_joined_mark(rest);
    const auto day = take_day_number(rest);
    Cursor after = rest;
    const bool is_ordinal = rest.sees(Term::ordinal_suffix, -1);
    const bool is_other_number = rest.peek().text == ":" && rest.peek(1).is_joined && rest.peek(1).digits > 0;
    const bool may_count = frame.after_in || rest.sees(Term::counted) || rest.sees(Term::unit);
    if (!day || is_other_number || (!is_ordinal && may_count && !take_year_after(after, frame))) {
        return std::nullopt;
    }
    cursor = rest;
    return day;
}

/// "2019 April" and "2019-Aug-01".
Reading read_year_first(Cursor& cursor, const Frame& frame) {
    const int year = take_year(cursor).value_or(0);
    take_joined_mark(cursor);
    const auto word = take_month(cursor);
    if (year == 0 || !word || (word->is_doubtful && !cursor.peek(-1).is_joined)) {
        return std::nullopt;
    }
    if (const auto day = take_day_after(cursor, frame)) {
        return day_period({.year = year, .month = word->month, .day = *day});
    }
    return unit_around(months_from(year, word->month, 1).from, Unit::month);
}

Period numbered_part(int year, int number, Unit unit, int months) {
    if (unit == Unit::week) {
        return unit_around(months_from(year, 1, 1).from + 3 + 7 * (number - 1), Unit::week);
    }
    return months_from(year, (number - 1) * months + 1, months);
}

}  // namespace

Reading day_period(Date date) {
    const auto day = day_of(date);
    return day ? Reading(unit_around(*day, Unit::day)) : std::nullopt;
}

std::optional<int> take_day_number(Cursor& cursor) {
    Cursor rest = cursor;
    const bool is_definite = rest.take("the");
    auto day = rest.take_ordinal();
    day = day || is_definite ? day : rest.take_cardinal();
    if (!day || *day < 1 || *day > 31) {
        return std::nullopt;
    }
    cursor = rest;
    return day;
}

Reading pick(const Frame& frame, std::optional<Numbers> shift, int reach,
             const std::function<Reading(int)>& make) {
    Reading best;
    int least = 0;
    for (int step = -reach; step <= reach; ++step) {
        Reading period = make(step);
        if (period && !period->is_resolved) {
            return period;
        }
        if (const auto cost = period ? misfit(*period, frame, shift) : std::nullopt;
            cost && (!best || *cost < least)) {
            best = relative(std::move(*period));
            least = *cost;
        }
    }
    return best;
}

Reading in_its_year(Cursor& cursor, const Frame& frame, std::optional<Numbers> shift,
                    const std::function<Reading(int)>& make) {
    if (const auto year = take_year_after(cursor, frame)) {
        return relative(make(year->number).value_or(unresolved()), year->is_relative);
    }
    constexpr int years_between_leap_days = 4;
    const int this_year = date_of(frame.today).year;
    Reading period = frame.year != 0 && !shift ? make(frame.year)
                                               : pick(frame, shift, years_between_leap_days,
                                                      [&](int step) { return make(this_year + step); });
    if (period) {
        period->lacks_year = !shift;
    }
    return period;
}

Reading read_month_date(Cursor& cursor, const Frame& frame) {
    if (cursor.peek().digits == 4) {
        return read_year_first(cursor, frame);
    }
    const auto shift = cursor.take(Term::shift);
    std::optional<int> day = take_day_number(cursor);
    const bool is_spelled = day && cursor.sees(Term::cardinal, -1);
    const bool has_of = day && (cursor.take("of") || take_joined_mark(cursor));
    const auto word = take_month(cursor);
    if (!word) {
        return std::nullopt;
    }
    day = day ? day : take_day_after(cursor, frame);
    const std::size_t before_year = cursor.position();
    Reading period = in_its_year(cursor, frame, shift, [&](int year) {
        return day ? day_period({.year = year, .month = word->month, .day = *day})
                   : unit_around(months_from(year, word->month, 1).from, Unit::month);
    });
    if (!period || cursor.position() != before_year || has_of) {
        return period;
    }
    const bool goes_on_as_name = cursor.peek().is_capital && !cursor.sees(Term::follower);
    if ((is_spelled && day == 1) || (word->is_doubtful && shift && (*shift)[0] == 0) ||
        (!day && word->is_name && goes_on_as_name)) {
        return std::nullopt;
    }
    if (!shift && !day) {
        period->need = word->is_doubtful || word->is_name ? Need::time_preposition : Need::preposition;
    } else if (!shift && word->is_doubtful && !cursor.sees(Term::ordinal_suffix, -1)) {
        period->need = Need::preposition;
    }
    return period;
}

Reading read_season(Cursor& cursor, const Frame& frame) {
    const auto shift = cursor.take(Term::shift);
    cursor.take("the");
    const std::string_view word = cursor.peek().text;
    const auto season = cursor.take(Term::season);
    if (!season) {
        return std::nullopt;
    }
    Reading period = in_its_year(cursor, frame, shift, [&](int year) {
        Period months = months_from(year, (*season)[0], 3);
        months.name = word == "winter" ? fmt::format("the winter of {} to {}", year, year + 1)
                                       : fmt::format("the {} of {}", word, year);
        return months;
    });
    if (period && period->lacks_year) {
        // "In summer" is as often every summer, and "in the spring sale" is none.
        if (frame.tense == Tense::unknown || (cursor.peek().is_word && !cursor.sees(Term::follower)) ||
            cursor.peek().text == "of") {
            return std::nullopt;
        }
        period->need = Need::time_preposition;
    }
    return period;
}

Reading read_holiday(Cursor& cursor, const Frame& frame) {
    const auto shift = cursor.take(Term::shift);
    const Cursor start = cursor;
    const auto holiday = cursor.take(Term::holiday);
    if (!holiday) {
        return std::nullopt;
    }
    const bool is_weekend = cursor.take("weekend");
    const std::string words = one_line(cursor.since(start));
    Reading period = in_its_year(cursor, frame, shift, [&](int year) {
        const auto [month, number, weekday] = *holiday;
        Day day = month == 0 ? easter(year) + number : months_from(year, month, 1).from + number - 1;
        day = weekday == 0 ? day : on_or_after(day, weekday - 1);
        Period made = is_weekend ? unit_around(day - 2, Unit::weekend) : unit_around(day, Unit::day);
        made.name = fmt::format("{} ({})", words, iso(made.from));
        return made;
    });
    if (period && period->lacks_year) {
        if (cursor.peek().is_word && !cursor.sees(Term::follower)) {
            return std::nullopt;
        }
        period->need = Need::preposition;
    }
    return period;
}

Reading read_numbered_part(Cursor& cursor, const Frame& frame) {
    cursor.take("the");
    const auto year = take_year(cursor);
    if (year) {
        take_joined_mark(cursor);
    }
    const std::string_view word = cursor.peek().text;
    const int number = cursor.peek(1).value;
    const int most = word == "q" ? 4 : (word == "h" ? 2 : 53);
    if ((word != "q" && word != "h" && word != "week") || number < 1 || number > most) {
        return std::nullopt;
    }
    cursor.advance(2);
    const auto make = [&](int in_year) {
        return numbered_part(in_year, number, word == "week" ? Unit::week : Unit::month, 12 / most);
    };
    Reading period = year ? make(*year) : in_its_year(cursor, frame, Numbers{}, make);
    if (period && period->is_relative && word != "q" && cursor.peek(-1).text != "year") {
        return std::nullopt;  // "Week 3" is as often of a course, and "H2" a heading.
    }
    if (period && period->is_relative) {
        period->need = Need::preposition;
    }
    return period;
}

}  // namespace recount::dates
