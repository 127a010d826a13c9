// Times that are given by a length: "two weeks ago", "in 3 days", "the past five years".

#include <algorithm>

#include "claims/dates/grammar.hpp"

namespace recount::dates {
namespace {

struct Amount {
    int count = 0;
    Unit unit = Unit::day;
};

/// "2 years and 3 months". No amounts where it is vague.
struct Duration {
    std::vector<Amount> amounts;

    [[nodiscard]] bool is_vague() const { return amounts.empty(); }
    [[nodiscard]] Unit finest() const { return amounts.back().unit; }

    [[nodiscard]] Day from(Day day, int direction) const {
        for (const Amount& amount : amounts) {
            day = add(day, direction * amount.count, amount.unit);
        }
        return day;
    }
};

std::optional<Amount> take_amount(Cursor& cursor) {
    Cursor rest = cursor;
    const bool is_half = rest.take("half");
    const auto count = rest.take("a") || rest.take("an") ? 1 : rest.take_cardinal();
    const auto unit = count ? rest.take(Term::unit) : std::nullopt;
    if (!unit) {
        return std::nullopt;
    }
    Amount amount{.count = *count, .unit = static_cast<Unit>((*unit)[0])};
    if (is_half && amount.unit != Unit::hour && amount.unit != Unit::year) {
        return std::nullopt;
    }
    if (is_half) {
        amount = amount.unit == Unit::hour ? Amount{.count = 30, .unit = Unit::minute}
                                           : Amount{.count = 6, .unit = Unit::month};
    }
    cursor = rest;
    return amount;
}

/// "A few days", "two or three weeks", "years".
bool take_vague_amount(Cursor& cursor) {
    const bool is_counted = cursor.take(Term::some) ||
                            (cursor.take_cardinal() && (cursor.take("or") || cursor.take(Term::range_link)) &&
                             cursor.take_cardinal());
    return (is_counted || cursor.peek().text.ends_with('s')) && cursor.take(Term::unit);
}

std::optional<Duration> take_duration(Cursor& cursor) {
    cursor.take(Term::about);
    const bool is_bound = cursor.take(Term::beyond).has_value();
    Duration duration;
    Cursor rest = cursor;
    while (const auto amount = take_amount(rest)) {
        if (!duration.is_vague() && amount->unit >= duration.finest()) {
            break;
        }
        duration.amounts.push_back(*amount);
        cursor = rest;
        rest.take("and");
    }
    if (duration.is_vague() && !take_vague_amount(cursor)) {
        return std::nullopt;
    }
    const bool is_too_far = !duration.is_vague() && duration.amounts[0].unit == Unit::century;
    return is_bound || is_too_far ? Duration{} : duration;
}

Period instant_from_now(const Duration& duration, const Frame& frame, int direction) {
    const CivilTime clock = to_civil(frame.anchor.value_or(Time{}));
    if (clock.hour == 0 && clock.minute == 0 && clock.second == 0) {
        return unresolved();  // The source gave only a day.
    }
    std::int64_t minutes = std::int64_t{duration.from(frame.today, direction) - frame.today} * 24 * 60;
    for (const auto [count, unit] : duration.amounts) {
        minutes += unit <= Unit::hour ? direction * count * (unit == Unit::hour ? 60 : 1) : 0;
    }
    Time time = *frame.anchor;
    time.unix_ms += minutes * 60'000;
    const CivilTime civil = to_civil(time);
    Period period =
        day_period({.year = civil.year, .month = civil.month, .day = civil.day}).value_or(unresolved());
    period.instant = time;
    return period;
}

/// As precise as its unit: "two months ago" is a month, and not a day.
Period from_now(const Duration& duration, const Frame& frame, int direction) {
    if (duration.is_vague()) {
        return relative(unresolved());
    }
    if (duration.finest() <= Unit::hour) {
        return relative(instant_from_now(duration, frame, direction));
    }
    const Unit unit =
        duration.finest() == Unit::fortnight ? Unit::week : std::min(duration.finest(), Unit::year);
    return relative(unit_around(duration.from(frame.today, direction), unit));
}

/// "Three days starting on Monday".
Reading read_run(Cursor& cursor, const Frame& frame, const Duration& duration) {
    const Reading start = read_period(cursor, frame);
    if (!start || !start->is_resolved || duration.is_vague() || duration.finest() < Unit::day) {
        return std::nullopt;
    }
    Period run = relative(between(start->from, duration.from(start->from, 1) - 1), start->is_relative);
    run.is_range = true;
    return run;
}

/// Whether the clause before the cursor is like "has lived in Porto".
bool follows_lasting_perfect(const Cursor& cursor) {
    constexpr int reach = 14;
    for (int back = -1; back >= -reach && !cursor.peek(back).text.empty(); --back) {
        const std::string_view text = cursor.peek(back).text;
        if (text == "." || text == "," || text == "but" || text == "will" || text == "to") {
            return false;
        }
        if (cursor.sees(Term::lasting, back) &&
            (cursor.sees(Term::perfect, back - 1) || cursor.sees(Term::perfect, back - 2) ||
             cursor.sees(Term::perfect, back - 3))) {
            return true;
        }
    }
    return false;
}

}  // namespace

Reading read_offset(Cursor& cursor, const Frame& frame) {
    const bool follows_for = cursor.peek(-1).text == "for";
    const auto duration = take_duration(cursor);
    if (!duration) {
        return std::nullopt;
    }
    if (cursor.peek().text == "back" && (follows_for || cursor.sees(Term::lead, 1))) {
        return std::nullopt;  // "two weeks back in Porto"
    }
    if (cursor.take(Term::ago)) {
        return from_now(*duration, frame, -1);
    }
    if (cursor.take(Term::afterwards)) {
        return relative(unresolved());
    }
    if (follows_for) {
        cursor.take(",");
    }
    if ((follows_for || cursor.peek().text != "from") && cursor.take(Term::starting)) {
        return read_run(cursor, frame, *duration);
    }
    const auto direction = cursor.take(Term::offset);
    if (direction && cursor.take("now")) {
        return from_now(*duration, frame, (*direction)[0]);
    }
    const Reading base = direction ? read_period(cursor, frame) : std::nullopt;
    if (!base || base->from != base->to || cursor.sees(Term::range_link)) {
        return std::nullopt;
    }
    if (!base->is_resolved || duration->is_vague() || duration->finest() < Unit::day) {
        return relative(unresolved(), base->is_relative);
    }
    return relative(unit_around(duration->from(base->from, (*direction)[0]), Unit::day), base->is_relative);
}

Reading read_stretch(Cursor& cursor, const Frame& frame) {
    const bool is_definite = cursor.take("the") || cursor.take("these");
    const auto count = is_definite ? cursor.take_cardinal() : std::nullopt;  // "the five past years"
    const auto word = cursor.take(Term::stretch);
    if (!word) {
        return std::nullopt;
    }
    const int direction = (*word)[0];
    std::optional<Duration> duration;
    if (count) {
        const auto unit = cursor.take(Term::unit);
        duration = unit ? std::optional(Duration{{{.count = *count, .unit = static_cast<Unit>((*unit)[0])}}})
                        : std::nullopt;
    } else if (const Token& single = cursor.peek();
               is_definite && direction < 0 && !single.text.ends_with('s') && single.may_start(Term::unit) &&
               cursor.peek(-1).text != "previous") {
        const auto unit = static_cast<Unit>(cursor.take(Term::unit).value_or(Numbers{})[0]);
        duration = unit >= Unit::week ? std::optional(Duration{{{.count = 1, .unit = unit}}}) : std::nullopt;
    } else {
        duration = take_duration(cursor);
    }
    if (!duration || cursor.peek().text == "of") {
        return std::nullopt;
    }
    if (duration->is_vague() || duration->finest() < Unit::day ||
        (direction > 0 && frame.tense == Tense::past)) {
        return relative(unresolved());
    }
    const Unit unit = duration->finest();
    const Day end = duration->from(frame.today, direction);
    Period period = direction < 0 ? between(end, frame.today) : between(frame.today + 1, end);
    if (unit == Unit::quarter) {
        const Day near = add(frame.today, direction, unit);
        period = between(unit_around(std::min(near, end), unit).from,
                         unit_around(std::max(near, end), unit).to, Precision::quarter);
    }
    period.need = is_definite ? Need::preposition : Need::nothing;
    return relative(period);
}

Reading read_time_ahead(Cursor& cursor, const Frame& frame) {
    const bool is_frequency = cursor.peek(-1).text.starts_with("time") || cursor.peek(-1).text == "once";
    const bool is_deadline = cursor.take("within");
    if ((!is_deadline && !cursor.take("in")) || is_frequency || frame.tense == Tense::past) {
        return std::nullopt;
    }
    const auto duration = take_duration(cursor);
    if (!duration || cursor.peek().text == "of" || cursor.sees(Term::offset) || cursor.sees(Term::ago)) {
        return std::nullopt;
    }
    if (cursor.peek(1).text == "time" && cursor.take("'")) {
        cursor.advance();
    }
    cursor.take("time");
    // Without a future, "in five minutes" and "within a week" are how long something takes.
    const bool is_short = duration->is_vague() || duration->finest() < Unit::day;
    if ((is_short || is_deadline) && (frame.tense != Tense::future || (is_short && is_deadline))) {
        return std::nullopt;
    }
    return is_deadline ? relative(between(frame.today, duration->from(frame.today, 1)))
                       : from_now(*duration, frame, 1);
}

Reading read_time_so_far(Cursor& cursor, const Frame& frame) {
    const Cursor start = cursor;
    if (!cursor.take("for")) {
        return std::nullopt;
    }
    const auto duration = take_duration(cursor);
    if (!duration || cursor.sees(Term::offset) || cursor.sees(Term::ago) || cursor.peek().text == "a" ||
        (!cursor.take("now") && !follows_lasting_perfect(start))) {
        return std::nullopt;
    }
    return from_now(*duration, frame, -1);
}

}  // namespace recount::dates
