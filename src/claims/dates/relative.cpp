// Days and calendar units that are named from today: "yesterday", "on Friday", "the 18th", "next month".

#include <fmt/format.h>

#include "claims/dates/grammar.hpp"

namespace recount::dates {
namespace {

constexpr auto day_parts = std::to_array<std::string_view>({"", "morning", "afternoon", "evening", "night"});

/// A part of a day has no bounds of its own, so it is only worded.
Period day_with_part(Day day, Cursor& cursor, int part = 0) {
    part = part != 0 ? part : cursor.take(Term::day_part).value_or(Numbers{})[0];
    Period period = relative(unit_around(day, Unit::day));
    if (part != 0) {
        period.name = fmt::format("the {} of {}", day_parts.at(part), period.name);
    }
    return period;
}

Day weekday_near(const Frame& frame, int weekday, std::optional<Numbers> shift) {
    const Day before = on_or_after(frame.today - 7, weekday);
    const Day after = on_or_after(frame.today + 1, weekday);
    const Day this_weeks = frame.today - weekday_of(frame.today) + weekday;
    if (shift && (*shift)[0] != 0) {
        const Day next = (*shift)[1] == 1 ? after : this_weeks + 7;
        return (*shift)[0] < 0 ? before : next;
    }
    if (shift && this_weeks == frame.today) {
        return frame.today;
    }
    return frame.tense == Tense::past ? before : after;
}

/// The date or the week after a weekday: "Friday, 15 June", "Tuesday of next week".
Reading read_after_weekday(Cursor& cursor, const Frame& frame, int weekday) {
    Cursor rest = cursor;
    rest.take(".");
    if (!rest.take(",") && !rest.take("of")) {
        rest = cursor;
        rest.take("-");
    }
    Frame on_weekday = frame;
    on_weekday.weekday = weekday;
    Reading period = read_period(rest, on_weekday);
    period = period ? period : read_period(rest, frame);
    if (period && period->precision == Precision::week) {
        period = relative(unit_around(on_or_after(period->from, weekday), Unit::day), period->is_relative);
    }
    if (!period || period->from != period->to) {
        return std::nullopt;
    }
    if (period->lacks_year && weekday_of(period->from) != weekday) {
        period->is_resolved = false;  // It is of some other year or month.
    }
    period->need = Need::nothing;
    cursor = rest;
    return period;
}

Period shifted_weekend(const Frame& frame, int direction) {
    const bool is_midweek = weekday_of(frame.today) < 5;
    const int weeks = direction == 0 && is_midweek && frame.tense == Tense::past ? -1 : direction;
    return unit_around(frame.today + 7 * weeks, Unit::weekend);
}

/// "Next week on Tuesday".
Period narrowed_to_weekday(Cursor& cursor, Period week) {
    Cursor rest = cursor;
    if (!rest.take("on")) {
        rest.take("-");
    }
    const auto weekday = week.precision == Precision::week ? rest.take(Term::weekday) : std::nullopt;
    if (!weekday) {
        return week;
    }
    cursor = rest;
    return unit_around(week.from + (*weekday)[0], Unit::day);
}

}  // namespace

Reading read_named_day(Cursor& cursor, const Frame& frame) {
    if (const auto unit = cursor.take(Term::to_date)) {
        return relative(between(unit_around(frame.today, static_cast<Unit>((*unit)[0])).from, frame.today));
    }
    const bool is_in_name = cursor.peek().is_capital && cursor.peek(-1).is_capital;  // "USA Today"
    const auto named = cursor.take(Term::named_day);
    if (!named || is_in_name) {
        return std::nullopt;
    }
    return day_with_part(frame.today + (*named)[0], cursor, (*named)[1]);
}

Reading read_weekday(Cursor& cursor, const Frame& frame) {
    const auto shift = cursor.take(Term::shift);
    const Token& word = cursor.peek();
    const auto weekday = cursor.take(Term::weekday);
    if (!weekday) {
        return std::nullopt;
    }
    if (Reading dated = read_after_weekday(cursor, frame, (*weekday)[0])) {
        return dated;
    }
    Period period = day_with_part(weekday_near(frame, (*weekday)[0], shift), cursor);
    const bool goes_on = cursor.peek().is_word && !cursor.sees(Term::follower);
    const bool is_homograph = word.may_start(Term::homograph);
    const bool is_habit = !shift && counts_something(cursor);  // "on Tuesday evenings"
    if (is_habit || (is_homograph && !word.is_capital) ||
        (!shift && goes_on && cursor.peek().is_capital && is_homograph)) {
        return std::nullopt;
    }
    if (!shift && (goes_on || is_homograph || !word.text.ends_with("day"))) {
        period.need = Need::time_preposition;
    }
    return period;
}

Reading read_day_of_month(Cursor& cursor, const Frame& frame) {
    const bool follows_weekday = cursor.sees(Term::weekday, -1);
    if (!cursor.take("the") && !follows_weekday) {
        return std::nullopt;
    }
    const bool has_digits = cursor.peek().digits > 0;
    auto day = cursor.take_ordinal();
    if (!day && follows_weekday && cursor.peek().value > 12) {
        day = take_day_number(cursor);  // A smaller number may be an hour.
    }
    if (!day || (!has_digits && !follows_weekday)) {
        return std::nullopt;
    }
    if (Cursor rest = cursor; rest.sees(Term::shift) && rest.peek(1).text == "month") {
        const Date month = date_of(add(frame.today, rest.take(Term::shift).value()[0], Unit::month));
        cursor.advance(2);
        return relative(
            day_period({.year = month.year, .month = month.month, .day = *day}).value_or(unresolved()));
    }
    if ((cursor.peek().is_word && !cursor.sees(Term::follower)) || cursor.peek().text == "of") {
        return std::nullopt;  // "the 4th floor"
    }
    Reading period = pick(frame, std::nullopt, follows_weekday ? 12 : 2, [&](int step) {
        const Date month = date_of(add(frame.today, step, Unit::month));
        return day_period({.year = month.year, .month = month.month, .day = *day});
    });
    if (period) {
        period->lacks_year = true;
        period->need = Need::time_preposition;
    }
    return period;
}

Reading read_shifted_unit(Cursor& cursor, const Frame& frame) {
    const bool is_of_whole = cursor.peek(-1).text == "of" || cursor.sees(Term::remainder, -2);
    std::optional<Numbers> shift = cursor.take(Term::shift);
    const bool is_definite = !shift && cursor.take("the");
    if (is_definite && frame.tense != Tense::past && cursor.peek().text == "next") {
        shift = cursor.take(Term::shift);
    }
    const bool is_plural = cursor.peek().text.ends_with('s');
    const auto word = cursor.take(Term::unit);
    if (!word || is_plural) {
        return std::nullopt;
    }
    const auto unit = static_cast<Unit>((*word)[0]);
    shift = shift ? shift : cursor.take(Term::skip);
    const bool is_implied = (is_of_whole && frame.depth > 1) || (is_definite && unit == Unit::weekend);
    if (unit < Unit::weekend || (!shift && !is_implied) || (!shift && cursor.peek().text == "of")) {
        return std::nullopt;
    }
    const int count = shift.value_or(Numbers{})[0];
    if (unit != Unit::weekend) {
        return relative(narrowed_to_weekday(cursor, unit_around(add(frame.today, count, unit), unit)));
    }
    if (!shift && frame.tense == Tense::unknown) {
        return std::nullopt;  // "I bake at the weekend."
    }
    Period weekend = relative(shifted_weekend(frame, shift && (*shift)[1] == 1 ? 0 : count));
    weekend.need = shift ? Need::nothing : Need::time_preposition;
    return weekend;
}

Reading read_vague(Cursor& cursor, const Frame& /*frame*/) {
    if (cursor.take(Term::vague)) {
        return relative(unresolved());
    }
    if (cursor.take(Term::narrative)) {
        const bool names_time = cursor.take(Term::unit) || cursor.take(Term::weekday) ||
                                cursor.take(Term::month) || cursor.take(Term::season) ||
                                cursor.take(Term::day_part);
        return names_time ? Reading(relative(unresolved())) : std::nullopt;
    }
    // A year that starts where its keeper chooses.
    const bool is_shifted = cursor.take(Term::shift).has_value();
    if (cursor.take(Term::own_year) && (take_year(cursor) || is_shifted)) {
        return relative(unresolved(), is_shifted);
    }
    return std::nullopt;
}

}  // namespace recount::dates
