// Dates in digits, years and decades.

#include <algorithm>

#include "claims/dates/grammar.hpp"

namespace recount::dates {
namespace {

constexpr int first_year = 1000;
constexpr int last_year = 2199;

bool is_year(const Token& token) {
    return token.digits == 4 && token.value >= first_year && token.value <= last_year;
}

bool is_short(const Token& token) {
    return token.digits == 1 || token.digits == 2;
}

Reading needing(Need need, Reading period) {
    if (period) {
        period->need = need;
    }
    return period;
}

/// The day whose month is either number, where only one of them can be.
Reading either_order(int year, int first, int second, const Frame& frame) {
    const Reading day_first = day_period({.year = year, .month = second, .day = first});
    const Reading month_first = day_period({.year = year, .month = first, .day = second});
    if (day_first && month_first && first != second) {
        const bool is_day_first = weekday_of(day_first->from) == frame.weekday;
        if (is_day_first == (weekday_of(month_first->from) == frame.weekday)) {
            return unresolved();
        }
        return is_day_first ? day_first : month_first;
    }
    return day_first ? day_first : month_first;
}

/// Takes in the "T09:12:40Z" after a date. Without an offset it names no instant, and the day stands.
Reading with_clock(Cursor& cursor, const Cursor& start, Reading day) {
    if (!day || cursor.peek().text != "t" || !cursor.peek().is_joined) {
        return day;
    }
    bool has_offset = false;
    for (; cursor.peek().is_joined; cursor.advance()) {
        const std::string_view text = cursor.peek().text;
        if (cursor.peek().digits == 0 && cursor.peek(1).digits == 0 && text != "z") {
            break;
        }
        has_offset = has_offset || text == "z" || text == "+" || text == "-";
    }
    day->instant = has_offset ? parse_time(cursor.since(start)) : std::nullopt;
    return day;
}

Reading read_three_numbers(Cursor& cursor, const Frame& frame) {
    const Cursor start = cursor;
    const Token& first = cursor.peek();
    const Token& second = cursor.peek(2);
    const Token& third = cursor.peek(4);
    const std::string_view mark = cursor.peek(1).text;
    cursor.advance(5);
    if (is_year(first) && is_short(third)) {
        const Reading day = day_period({.year = first.value, .month = second.value, .day = third.value});
        return with_clock(cursor, start, day);
    }
    if (is_short(first) && is_year(third)) {
        return mark == "." ? day_period({.year = third.value, .month = second.value, .day = first.value})
                           : either_order(third.value, first.value, second.value, frame);
    }
    if (is_short(first) && third.digits == 2 && mark == "/") {
        return either_order(full_year(third.value), first.value, second.value, frame);
    }
    return std::nullopt;
}

Reading read_two_numbers(Cursor& cursor, const Frame& frame) {
    const Token& first = cursor.peek();
    const Token& second = cursor.peek(2);
    const std::string_view mark = cursor.peek(1).text;
    cursor.advance(3);
    if (is_year(first) != is_year(second) && mark != ".") {
        const Token& year = is_year(first) ? first : second;
        const Token& month = is_year(first) ? second : first;
        if (is_year(first) && month.digits == 2 && month.value <= 12 &&
            month.value == (year.value + 1) % 100) {
            return unresolved();  // "2011-12" is a month, or a season of sport.
        }
        const auto day = day_of({.year = year.value, .month = month.value, .day = 1});
        return day ? needing(Need::preposition, unit_around(*day, Unit::month)) : std::nullopt;
    }
    if (mark != "/" || !is_short(first) || !is_short(second) || counts_something(cursor) ||
        (first.value == 24 && second.value == 7) || cursor.peek().text == "of") {
        return std::nullopt;
    }
    const auto make = [&](int year) {
        // A weekday settles the order only within one year.
        return frame.weekday && year != date_of(frame.today).year
                   ? std::nullopt
                   : either_order(year, first.value, second.value, frame);
    };
    return needing(Need::time_preposition, in_its_year(cursor, frame, std::nullopt, make));
}

std::optional<int> take_spelled_year(Cursor& cursor) {
    const int head = cursor.peek().is_word ? cursor.take_cardinal().value_or(0) : 0;
    const bool is_round = (head == 2 && cursor.take("thousand")) || (head >= 15 && cursor.take("hundred"));
    if (!is_round && (head < 15 || head > 20)) {
        return std::nullopt;
    }
    if (is_round && cursor.sees(Term::cardinal, 1)) {
        cursor.take("and");
    }
    const int tail = cursor.peek().is_word ? cursor.take_cardinal().value_or(0) : 0;
    const int year = (head == 2 ? 2000 : head * 100) + tail;
    return (is_round || tail >= 10) && year <= last_year ? std::optional(year) : std::nullopt;
}

}  // namespace

int full_year(int two_digits) {
    return two_digits + (two_digits < 30 ? 2000 : 1900);
}

bool counts_something(const Cursor& cursor) {
    const Token& next = cursor.peek();
    return cursor.sees(Term::counted) ||
           (next.is_word && !next.is_capital && next.text.ends_with('s') && !cursor.sees(Term::follower));
}

std::optional<int> take_year(Cursor& cursor) {
    if (is_year(cursor.peek())) {
        cursor.advance();
        return cursor.peek(-1).value;
    }
    Cursor rest = cursor;
    const auto year = take_spelled_year(rest);
    cursor = year ? rest : cursor;
    return year;
}

Reading read_numeric_date(Cursor& cursor, const Frame& frame) {
    const Token& first = cursor.peek();
    if (first.digits == 8 && first.value / 1000000 >= 19 && first.value / 1000000 <= 20) {
        cursor.advance();
        const Date date{
            .year = first.value / 10000, .month = first.value / 100 % 100, .day = first.value % 100};
        return needing(Need::time_preposition, day_period(date));
    }
    const std::string_view mark = cursor.peek(1).text;
    const auto continues = [&](int at) {
        return cursor.peek(at).text == mark && cursor.peek(at).is_joined && cursor.peek(at + 1).is_joined &&
               cursor.peek(at + 1).digits > 0;
    };
    if (first.digits == 0 || (mark != "-" && mark != "/" && mark != ".") || !continues(1)) {
        return std::nullopt;
    }
    return continues(3) ? read_three_numbers(cursor, frame) : read_two_numbers(cursor, frame);
}

Reading read_year(Cursor& cursor, const Frame& /*frame*/) {
    // What follows "In 2019" at the head of a sentence is its subject.
    const bool opens_sentence = cursor.peek(-1).is_capital && cursor.sees(Term::lead, -1);
    const bool follows_the = cursor.peek(-1).text == "the";
    if (cursor.peek(1).text == "year" || cursor.peek(1).text == "calendar") {
        cursor.take("the");
    }
    cursor.take("calendar");
    const bool is_called_year = cursor.take("year");
    const auto year = take_year(cursor);
    if (!year || cursor.peek().text.starts_with("bc") || (!opens_sentence && counts_something(cursor))) {
        return std::nullopt;
    }
    Period period = unit_around(day_of({.year = *year, .month = 1, .day = 1}).value(), Unit::year);
    const bool is_likely = *year > 1700 && *year < 2100 && *year % 100 != 0 && *year != 2048;
    if (!is_called_year) {
        period.need = is_likely && !follows_the ? Need::preposition : Need::time_preposition;
    }
    return period;
}

Reading read_decade(Cursor& cursor, const Frame& /*frame*/) {
    const bool is_definite = cursor.take("the") || cursor.peek(-2).text == "the";
    int year = 0;
    Unit unit = Unit::decade;
    if (const auto spelled = cursor.take(Term::decade)) {
        year = is_definite ? full_year((*spelled)[0]) : 0;
    } else if (const auto century = cursor.take_ordinal()) {
        year = cursor.take("century") && *century <= 22 ? (*century - 1) * 100 : 0;
        unit = Unit::century;
    } else {
        cursor.take("'");
        const Token& number = cursor.peek();
        cursor.advance();
        cursor.take("'");
        if (number.value % 10 == 0 && cursor.take("s")) {
            const int short_year = number.digits == 2 && is_definite ? full_year(number.value) : 0;
            year = is_year(number) ? number.value : short_year;
        }
        unit = year % 100 == 0 && year < 2000 ? Unit::century : unit;
    }
    if (year <= 0) {
        return std::nullopt;
    }
    return needing(Need::preposition,
                   unit_around(day_of({.year = year, .month = 1, .day = 1}).value(), unit));
}

}  // namespace recount::dates
