// Finds periods in text, and gives each the window and wording that the word before it calls for.

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "claims/dates/grammar.hpp"

namespace recount {
namespace dates {
namespace {

enum class Lead : std::uint8_t { within, at, other, since, until, by, before, after, as_of, none };

struct Match {
    Period period;
    Cursor end;
    Lead lead = Lead::none;
    std::string_view lead_words;
    bool is_possessive = false;
};

constexpr std::uint64_t bits(std::initializer_list<Term> terms) {
    std::uint64_t all = 0;
    for (const Term term : terms) {
        all |= std::uint64_t{1} << static_cast<int>(term);
    }
    return all;
}

/// Whether a word that every expression needs comes soon enough. Most text is passed over by this alone.
bool may_start_expression(const Cursor& cursor) {
    constexpr std::uint64_t cores = bits({Term::month, Term::weekday, Term::unit, Term::season, Term::decade,
                                          Term::cardinal, Term::ordinal, Term::day_part, Term::own_year});
    constexpr int reach = 6;
    if (cursor.peek().terms == 0 && cursor.peek().digits == 0 && cursor.peek(1).digits == 0 &&
        (cursor.peek(1).terms & cores) == 0 && cursor.peek().text != "within" &&
        cursor.peek().text != "half") {
        return false;
    }
    for (int ahead = 0; ahead < reach; ++ahead) {
        const Token& token = cursor.peek(ahead);
        if (token.digits > 0 || (token.terms & cores) != 0 || cursor.sees(Term::named_day, ahead) ||
            cursor.sees(Term::holiday, ahead) || cursor.sees(Term::vague, ahead) ||
            cursor.sees(Term::to_date, ahead)) {
            return true;
        }
    }
    return false;
}

/// Whether the token on one side makes the words part of a version, price, path or the like.
bool is_glued(const Token& beside, const Token& beyond, bool touches, bool beyond_touches) {
    if (!touches) {
        return false;
    }
    if (beside.is_word || beside.digits > 0 || std::string_view("$£€¥%#@_=\\°").contains(beside.text)) {
        return true;
    }
    const bool links = beside.text == "." || beside.text == "/" || beside.text == "-" || beside.text == ":";
    const bool is_dash = beside.span.size() > 1;
    return beyond_touches && ((links && !is_dash && beside.text != ":" && beyond.is_word) ||
                              ((links || beside.text == ",") && beyond.digits > 0));
}

bool stands_apart(const Cursor& start, const Cursor& end) {
    const bool ends_in_word = end.peek(-1).is_word && end.peek(1).is_word;  // "yesterday-it was"
    return !is_glued(start.peek(-1), start.peek(-2), start.peek().is_joined, start.peek(-1).is_joined) &&
           !is_glued(end.peek(), end.peek(1), end.peek().is_joined, end.peek(1).is_joined && !ends_in_word);
}

/// As in "every Friday", "my last week" and "version 2024-03-05".
bool is_described(const Period& period, const Cursor& start) {
    if (!period.is_relative) {
        return start.sees(Term::label, -1);
    }
    const bool follows_noun =
        start.sees(Term::named_day) || (start.peek(-1).text == "one" && start.sees(Term::shift));
    return !follows_noun && start.sees(Term::determiner, -1);
}

bool is_led_enough(const Match& match, const Cursor& start) {
    if (match.lead == Lead::by && match.period.lacks_year && match.period.precision == Precision::quarter) {
        return false;  // "inspired by autumn"
    }
    switch (match.period.need) {
        case Need::time_preposition:
            return match.lead != Lead::none && match.lead != Lead::other &&
                   (match.period.is_relative ? match.lead != Lead::at || match.period.from != match.period.to
                                             : match.lead != Lead::at && match.lead != Lead::by);
        case Need::preposition:
            return match.lead != Lead::none &&
                   (match.lead != Lead::at || match.period.precision != Precision::year) &&
                   (match.lead_words != "to" || match.period.precision != Precision::year);
        case Need::nothing:
            break;
    }
    return match.lead != Lead::none || !is_described(match.period, start);
}

/// Whether a period is like the last one, and listed after it: "in 2007 and 2009", "on Monday or Tue".
bool continues_list(const Period& period, const Cursor& start, const std::optional<Match>& last) {
    const std::string_view link = start.peek(-1).text;
    return last && last->end.position() + 1 == start.position() &&
           (link == "and" || link == "or" || link == ",") && last->period.precision == period.precision;
}

std::optional<Match> match_at(const Cursor& start, Frame frame, const std::optional<Match>& last) {
    std::optional<Match> longest;
    const auto consider = [&](Cursor cursor, auto reader, Lead lead, std::string_view lead_words) {
        Reading period = reader(cursor, frame);
        if (!period || (longest && cursor.position() <= longest->end.position())) {
            return;
        }
        Match match{.period = std::move(*period), .end = cursor, .lead = lead, .lead_words = lead_words};
        if ((is_led_enough(match, start) || continues_list(match.period, start, last)) &&
            stands_apart(start, cursor)) {
            longest = std::move(match);
        }
    };
    consider(start, read_range, Lead::none, start.peek().text == "between" ? "between" : "");
    consider(start, read_time_ahead, Lead::none, "");
    consider(start, read_time_so_far, Lead::since, "");
    Cursor led = start;
    const bool is_rough_amount =
        start.sees(Term::about) && (start.sees(Term::unit, 2) || start.sees(Term::some, 1));
    if (const auto word = led.take(Term::lead); word && !is_rough_amount) {
        const auto lead = static_cast<Lead>((*word)[0]);
        const std::string_view words = led.peek(-1).text;
        frame.after_in = words == "in";
        if (words == "since") {
            frame.tense = Tense::past;
        } else if (frame.tense == Tense::unknown && (lead == Lead::until || lead == Lead::by)) {
            frame.tense = Tense::future;
        }
        consider(led, read_period, lead, words);
        if (lead == Lead::within || lead == Lead::at) {
            consider(led, read_range, lead, words);
        }
    }
    frame.after_in = false;
    consider(start, read_period, Lead::none, "");
    return longest;
}

/// Takes in the "'s" of "yesterday's", or the "onwards" of "from 2019 onwards".
void take_ending(Match& match) {
    if (match.end.peek().text == "'" && match.end.peek(1).text == "s" && match.end.peek(1).is_joined) {
        match.is_possessive = true;
        match.end.advance(2);
    } else if (match.lead_words == "from" && match.end.peek().text == "until") {
        match.lead = Lead::since;
    } else if (Cursor rest = match.end; !match.period.is_range && rest.take(Term::onwards) &&
                                        (rest.peek(-1).text.starts_with("onward") ||
                                         (!rest.peek().is_word && rest.peek().digits == 0))) {
        match.lead = Lead::since;
        match.end = rest;
    }
}

std::string noun(const Period& period) {
    if (period.instant) {
        return to_rfc3339(*period.instant);
    }
    return period.name.empty()
               ? fmt::format("{} to {}", iso(period.from, period.precision), iso(period.to, period.precision))
               : period.name;
}

/// Names the period by one end, because the other is no bound of an open window.
std::string noun_by_end(const Period& period, bool by_start) {
    const bool names_both = period.precision != Precision::week && period.precision != Precision::quarter &&
                            period.precision != Precision::decade &&
                            (period.precision != Precision::day || period.from == period.to);
    if (period.instant ||
        (!period.name.empty() && (names_both || (by_start && !period.name.contains(" to "))))) {
        return noun(period);
    }
    return iso(by_start ? period.from : period.to, period.precision);
}

std::string closed_wording(const Match& match) {
    const Period& period = match.period;
    if (match.is_possessive) {
        const std::string name = noun(period);
        return fmt::format("{}{}{}", match.lead_words, match.lead_words.empty() ? "" : " ",
                           name.contains(' ') ? name + "'s" : "the " + name);
    }
    if (match.lead == Lead::as_of) {
        return "as of " + noun(period);
    }
    if (match.lead == Lead::other && (!period.name.empty() || match.lead_words != "for")) {
        return fmt::format("{} {}", match.lead_words, noun(period));
    }
    if (period.instant || !period.name.empty()) {
        return fmt::format("{} {}", period.instant ? "at" : period.preposition, noun(period));
    }
    const std::string from = iso(period.from, period.precision);
    const std::string to = iso(period.to, period.precision);
    if (from == to) {
        return fmt::format("{} {}", period.precision == Precision::day ? "on" : "in", from);
    }
    const bool lasts = (period.is_range && match.lead_words != "between") || match.lead == Lead::other;
    return lasts ? fmt::format("from {} to {}", from, to) : fmt::format("between {} and {}", from, to);
}

/// Opens the window on the side that the lead leaves open. "After 2016" starts on that year's last day, and
/// "before 2018" ends on its first, so that the year which is written is a bound's.
std::string apply_lead(const Match& match, Window& window, Day today) {
    const auto by_end = [&](std::string_view word, bool by_start) {
        return fmt::format("{} {}", word, noun_by_end(match.period, by_start));
    };
    switch (match.is_possessive ? Lead::none : match.lead) {
        case Lead::since: {
            window.to.clear();
            const bool is_start = !match.lead_words.empty() && match.lead_words != "since";
            return by_end(
                is_start || (match.period.is_relative && match.period.from > today) ? "starting" : "since",
                true);
        }
        case Lead::until:
        case Lead::by:
            window.from.clear();
            return by_end(match.lead == Lead::by ? "by" : "until", false);
        case Lead::before:
            window.to = match.period.edge > 0 ? window.to : window.from;
            window.from.clear();
            return by_end("before", match.period.edge <= 0);
        case Lead::after:
            window.from = match.period.edge < 0 ? window.from : window.to;
            window.to.clear();
            return by_end("after", match.period.edge < 0);
        default:
            return closed_wording(match);
    }
}

TimeKind kind_of(const Match& match, const Cursor& start, bool text_has_measure) {
    if (match.lead == Lead::as_of || start.sees(Term::validity, -1)) {
        return TimeKind::proposition_validity;
    }
    if (match.lead == Lead::since || match.lead == Lead::until) {
        return TimeKind::effective_period;
    }
    if (text_has_measure && match.period.to - match.period.from >= 6) {
        return TimeKind::measurement_period;
    }
    return match.period.is_range && match.lead_words != "between" ? TimeKind::effective_period
                                                                  : TimeKind::event_time;
}

DateExpression express(const Match& match, const Cursor& start, const Frame& frame, bool text_has_measure) {
    const Period& period = match.period;
    DateExpression expression{.span = {.start = start.peek().span.start, .end = match.end.peek(-1).span.end},
                              .is_relative = period.is_relative};
    const bool is_in_calendar = date_of(period.from).year >= 1 && date_of(period.to).year <= 9999;
    if (!period.is_resolved || (period.is_relative && !frame.anchor) || !is_in_calendar ||
        period.from > period.to) {
        return expression;
    }
    expression.window = {.from = period.instant ? noun(period) : iso(period.from),
                         .to = period.instant ? noun(period) : iso(period.to),
                         .precision = period.instant ? Precision::instant : period.precision,
                         .kind = kind_of(match, start, text_has_measure)};
    expression.wording = apply_lead(match, expression.window, frame.today);
    return expression;
}

}  // namespace
}  // namespace dates

std::vector<DateExpression> find_dates(std::string_view text, std::optional<Time> anchor, Tense tense) {
    using namespace dates;
    const std::string lower = ascii_lower(text);
    const std::vector<Token> tokens = tokenize(text, lower);
    const CivilTime now = anchor ? to_civil(*anchor) : CivilTime{};
    const Frame frame{.anchor = anchor,
                      .today = day_of({.year = now.year, .month = now.month, .day = now.day}).value_or(0),
                      .tense = tense};
    const bool has_measure =
        std::ranges::any_of(tokens, [](const Token& token) { return token.may_start(Term::measure); });

    std::vector<DateExpression> found;
    std::optional<Match> last;
    for (Cursor cursor(text, tokens, 0); cursor.position() < tokens.size();) {
        std::optional<Match> match =
            may_start_expression(cursor) ? match_at(cursor, frame, last) : std::nullopt;
        if (match) {
            take_ending(*match);
            found.push_back(express(*match, cursor, frame, has_measure));
            last = match;
        }
        cursor = match ? match->end : cursor.moved(1);
    }
    return found;
}

}  // namespace recount
