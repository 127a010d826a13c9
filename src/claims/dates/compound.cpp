// Periods that are made from others: their parts, and ranges.

#include <algorithm>

#include "claims/dates/grammar.hpp"

namespace recount::dates {
namespace {

constexpr int max_depth = 3;

Period third_of(const Period& whole, int third) {
    const Date start = date_of(whole.from);
    const int days = whole.to - whole.from + 1;
    if (days <= 7) {
        constexpr std::array<int, 3> starts = {0, 1, 3};
        constexpr std::array<int, 3> ends = {2, 3, 6};
        return between(whole.from + starts.at(third), std::min(whole.from + ends.at(third), whole.to));
    }
    if (days <= 31) {
        return between(whole.from + 10 * third, third == 2 ? whole.to : whole.from + 10 * third + 9,
                       Precision::month);
    }
    const int months = (days + 15) * 12 / 365;
    const int grain = whole.precision >= Precision::decade ? 12 : 1;
    const auto cut = [&](int thirds) { return (months / grain * thirds + 1) / 3 * grain; };
    Period part = months_from(start.year, start.month + cut(third), std::max(cut(third + 1) - cut(third), 1));
    part.precision = whole.precision >= Precision::decade ? Precision::year : Precision::month;
    return part;
}

/// Whatever is relative, unresolved or without a year in the whole is so in the part.
Period derived(Period part, const Period& whole) {
    part.is_relative = whole.is_relative;
    part.is_resolved = whole.is_resolved;
    part.lacks_year = whole.lacks_year;
    return part;
}

/// "Early 2020", "the end of next month".
Reading read_third(Cursor& cursor, const Frame& frame) {
    constexpr auto names = std::to_array<std::string_view>(
        {"early ", "mid ", "late ", "the start of ", "the middle of ", "the end of "});
    cursor.take("the");
    const auto part = cursor.take(Term::part);
    Reading whole = part ? read_period(cursor, frame) : std::nullopt;
    if (!whole || (whole->is_resolved && whole->to - whole->from < 4)) {
        return std::nullopt;
    }
    const auto [third, is_noun, unused] = *part;
    Period period = derived(third_of(*whole, third), *whole);
    period.edge = is_noun * (third - 1);
    if ((whole->precision == Precision::month || whole->precision == Precision::year) &&
        !whole->name.empty()) {
        period.name = std::string(names.at(third + 3 * is_noun)) + whole->name;
        period.preposition = is_noun == 1 && third != 1 ? "at" : "in";
    }
    return period;
}

/// "Earlier this year", "the rest of the week".
Reading read_remainder(Cursor& cursor, const Frame& frame) {
    cursor.take("the");
    const auto side = cursor.take(Term::remainder);
    Reading whole = side ? read_period(cursor, frame) : std::nullopt;
    if (!whole || !whole->is_relative || whole->from > frame.today || whole->to < frame.today) {
        return std::nullopt;
    }
    return derived((*side)[0] < 0 ? between(whole->from, frame.today) : between(frame.today, whole->to),
                   *whole);
}

/// The unit of that number, counted from the end where it is negative. A week is where its Thursday is.
Period nth_unit(const Period& whole, int number, Unit unit) {
    Day first = whole.from;
    Day last = whole.to;
    if (unit >= Unit::weekend && unit <= Unit::week) {
        const int weekday = unit == Unit::weekend ? 5 : 3;
        first = on_or_after(first, weekday);
        last = on_or_after(last - 6, weekday);
    }
    return unit_around(number > 0 ? add(first, number - 1, unit) : add(last, number + 1, unit), unit);
}

/// "The last week of July", "the first two months of 2021", "the second Monday in May", "the first half of
/// 2020".
Reading read_nth(Cursor& cursor, const Frame& frame) {
    cursor.take("the");
    const int number = cursor.take("last") || cursor.take("final") ? -1 : cursor.take_ordinal().value_or(0);
    if (number == 0) {
        return std::nullopt;
    }
    const int count = std::max(cursor.take_cardinal().value_or(1), 1);
    const bool is_half = cursor.take("half");
    const auto weekday = cursor.take(Term::weekday);
    const auto unit = static_cast<Unit>(cursor.take(Term::unit).value_or(Numbers{})[0]);
    const bool names_part = is_half || weekday || (unit >= Unit::day && unit <= Unit::year);
    const bool has_link = cursor.take("of") || cursor.take("in") || unit == Unit::quarter;
    const Reading whole = names_part && has_link ? read_period(cursor, frame) : std::nullopt;
    if (!whole) {
        return std::nullopt;
    }
    Period part;
    if (is_half) {
        const Day middle = whole->precision == Precision::year ? add(whole->from, 6, Unit::month)
                                                               : (whole->from + whole->to + 1) / 2;
        const Precision precision = whole->precision >= Precision::year ? Precision::month : Precision::day;
        part =
            number == 1 ? between(whole->from, middle - 1, precision) : between(middle, whole->to, precision);
    } else if (weekday) {
        const Day earliest = number > 0 ? whole->from + 7 * (number - 1) : whole->to - 6;
        part = unit_around(on_or_after(earliest, (*weekday)[0]), Unit::day);
    } else {
        part = nth_unit(*whole, number, unit);
        const Period other = nth_unit(*whole, number * count, unit);
        part = count == 1
                   ? part
                   : between(std::min(part.from, other.from), std::max(part.to, other.to), part.precision);
    }
    return derived(part.from <= whole->to && part.from <= part.to ? part : between(whole->from, whole->to),
                   *whole);
}

/// "The week of 10 April", "the weekend of Halloween".
Reading read_week_of(Cursor& cursor, const Frame& frame) {
    cursor.take("the");
    const bool is_week = cursor.take(Term::week_of).has_value();
    const bool is_weekend = !is_week && cursor.take("weekend") && cursor.take("of");
    const Reading day = is_week || is_weekend ? read_period(cursor, frame) : std::nullopt;
    if (!day || day->from != day->to) {
        return std::nullopt;
    }
    return derived(is_week ? unit_around(day->from, Unit::week) : unit_around(day->from - 2, Unit::weekend),
                   *day);
}

/// One end of a range. A bare number, as in "3 to 12 May", takes its month from the other end.
struct End {
    Cursor start;
    Reading period;
    std::optional<int> number;
};

End read_end(Cursor& cursor, const Frame& frame) {
    End end{.start = cursor};
    Cursor after_number = cursor;
    end.number = take_day_number(after_number);
    end.period = read_period(cursor, frame);
    if (end.number && after_number.position() >= cursor.position()) {
        cursor = after_number;
        end.period.reset();
    } else if (!end.period && cursor.take(Term::now)) {
        end.period = relative(unit_around(frame.today, Unit::day));
    }
    return end;
}

/// Reads an end again, as the nearest of its kind on one side of the other end.
Reading beside(const End& end, const Period& other, Frame frame, int direction) {
    const Date date = date_of(other.from);
    const auto is_in_order = [&](const Reading& period) {
        return period && (direction > 0 ? period->to >= other.from : period->from <= other.to);
    };
    for (const int step : {0, direction}) {
        Reading period;
        if (end.period) {
            Cursor cursor = end.start;
            frame.year = date.year + step;
            period = read_period(cursor, frame);
        } else if (other.from == other.to) {
            const Date month = date_of(add(other.from, step, Unit::month));
            period = day_period({.year = month.year, .month = month.month, .day = *end.number});
        }
        if (is_in_order(period)) {
            period->is_relative = other.is_relative;
            return period;
        }
    }
    return std::nullopt;
}

/// The "98" of "1997-98".
Reading read_short_year(Cursor& cursor, const Period& first) {
    const Token& token = cursor.peek();
    const int start = date_of(first.from).year;
    const int year = start / 100 * 100 + token.value;
    if (first.precision != Precision::year || token.digits != 2 || !token.is_joined || token.value <= 12 ||
        year <= start) {
        return std::nullopt;
    }
    cursor.advance();
    return unit_around(months_from(year, 1, 1).from, Unit::year);
}

Reading join_ends(End first, End last, const Frame& frame) {
    const auto is_open = [](const End& end) { return !end.period || end.period->lacks_year; };
    if (last.period && is_open(first) && (!is_open(last) || !first.period)) {
        first.period = beside(first, *last.period, frame, -1);
    } else if (first.period && is_open(last)) {
        last.period = beside(last, *first.period, frame, 1);
    } else if (first.period && last.period->to < first.period->from && last.start.sees(Term::weekday)) {
        last.period = unit_around(on_or_after(first.period->from, weekday_of(last.period->from)), Unit::day);
    }
    if (!first.period || !last.period) {
        return std::nullopt;
    }
    const Period& from = *first.period;
    const Period& to = *last.period;
    Period range = between(from.from, to.to, std::min(from.precision, to.precision));
    range.is_relative = from.is_relative || to.is_relative;
    range.is_resolved = from.is_resolved && to.is_resolved && range.from <= range.to;
    range.is_range = true;
    range.need = std::min(from.need, to.need);
    return range;
}

}  // namespace

Reading read_period(Cursor& cursor, const Frame& frame) {
    // Of two readings of one length, the earlier in this list stands.
    constexpr std::array readers = {
        read_numeric_date, read_month_date,   read_named_day, read_holiday,   read_weekday,       read_nth,
        read_shifted_unit, read_offset,       read_stretch,   read_season,    read_numbered_part, read_decade,
        read_year,         read_day_of_month, read_third,     read_remainder, read_week_of,       read_vague};
    if (frame.depth >= max_depth) {
        return std::nullopt;
    }
    Frame inner = frame;
    ++inner.depth;
    Reading longest;
    const Cursor start = cursor;
    for (const auto reader : readers) {
        Cursor rest = start;
        if (Reading period = reader(rest, inner); period && rest.position() > cursor.position()) {
            longest = std::move(period);
            cursor = rest;
        }
    }
    return longest;
}

Reading read_range(Cursor& cursor, const Frame& frame) {
    const auto opening = cursor.take(Term::range_start);
    const End first = read_end(cursor, frame);
    const bool is_between = opening && (*opening)[0] == 1;
    const bool is_dash = cursor.peek().text == "-";
    if ((!first.period && !first.number) ||
        (!cursor.take(Term::range_link) && !(is_between && cursor.take("and")))) {
        return std::nullopt;
    }
    // A dash between spaces more often parts two clauses.
    const bool is_loose = !opening && is_dash && !cursor.peek().is_joined;
    End last{.start = cursor, .period = first.period ? read_short_year(cursor, *first.period) : std::nullopt};
    last = last.period ? last : read_end(cursor, frame);
    if ((!last.period && (!last.number || counts_something(cursor) || is_loose)) ||
        (is_loose && (first.start.sees(Term::shift) || first.start.sees(Term::named_day)))) {
        return std::nullopt;
    }
    Reading range = join_ends(first, last, frame);
    if (range && range->need != Need::nothing) {
        const bool is_round = range->precision == Precision::year && range->need == Need::time_preposition &&
                              date_of(range->from).year % 50 == 0;
        range->need = is_round || (is_loose && !range->is_resolved) ? Need::time_preposition : Need::nothing;
    }
    return range;
}

}  // namespace recount::dates
