// Checks a claim's window against those that the date resolver finds in its evidence.
#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "claims/date_gate.hpp"
#include "claims/dates.hpp"
#include "claims/words.hpp"

namespace recount::gates {
namespace {

constexpr std::int64_t day_ms = 86'400'000;

std::optional<std::int64_t> instant_of(std::string_view bound) {
    return parse_time(bound).transform([](Time time) { return time.unix_ms; });
}

bool is_sound(const Window& window) {
    const auto is_bound = [](const std::string& bound) {
        return bound.empty() || (bound.size() >= iso_day_size && bound[4] == '-' && parse_time(bound));
    };
    return window.precision != Precision::unknown && is_bound(window.from) && is_bound(window.to) &&
           (window.to.empty() || window.from <= window.to);
}

/// A day stands for any instant in it, and an instant may be at another offset.
bool is_same_bound(std::string_view bound, std::string_view given) {
    return bound.size() == iso_day_size
               ? bound == day_of(given)
               : given.size() > iso_day_size && instant_of(bound) == instant_of(given);
}

/// Each of its bounds is one that the evidence gives. An end may be used as a start, as when "until May"
/// tells when something else began. But a month or a year is not narrowed to its first or last day.
bool follows_from(const Window& window, std::span<const Window> found) {
    const auto is_given = [&](std::string_view bound) {
        return bound.empty() || std::ranges::any_of(found, [&](const Window& one) {
                   return is_same_bound(bound, one.from) || is_same_bound(bound, one.to);
               });
    };
    const auto gives_the_day = [&](const Window& one) {
        return one.precision <= Precision::day &&
               (is_same_bound(window.from, one.from) || is_same_bound(window.from, one.to));
    };
    return window.from == window.to ? std::ranges::any_of(found, gives_the_day)
                                    : is_given(window.from) && is_given(window.to);
}

bool is_within_a_day(std::string_view left, std::string_view right) {
    const auto first = instant_of(left);
    const auto second = instant_of(right);
    return first && second && std::abs(*first - *second) <= day_ms;
}

/// Whether the two differ only by convention: where a week starts, whether "after 2016" has that year's last
/// day, or how much of a period is named.
bool means(const Window& window, const Window& given) {
    if (given.to.empty() || given.from.empty()) {
        return given.to.empty() ? is_within_a_day(window.from, given.from)
                                : is_within_a_day(window.to, given.to);
    }
    if (window.from.empty() || window.to.empty()) {
        return false;
    }
    if (window.precision == Precision::week && given.precision == Precision::week) {
        return window.from <= given.to && given.from <= window.to;
    }
    return day_of(given.from) <= day_of(window.from) && day_of(window.to) <= day_of(given.to);
}

/// What the resolver makes of some evidence.
struct Reading {
    std::vector<Window> windows;
    bool has_relative = false;

    void add(std::string_view text, std::optional<Time> anchor, Tense tense) {
        for (DateExpression& date : find_dates(text, anchor, tense)) {
            if (!date.window.empty()) {
                has_relative = has_relative || date.is_relative;
                windows.push_back(std::move(date.window));
            }
        }
    }

    /// The resolver knows a year by the English around it, and this is for other languages.
    void add_years(std::string_view text) {
        for (const Word& word : words_of(text)) {
            if (is_year(word)) {
                windows.push_back(
                    {.from = word.key + "-01-01", .to = word.key + "-12-31", .precision = Precision::year});
            }
        }
    }
};

bool is_time_of_speaking(const Window& window, const Utterance& utterance) {
    const std::string day = utterance.time ? to_iso_date(*utterance.time) : "";
    return !day.empty() && (window.from.empty() || day_of(window.from) == day) &&
           (window.to.empty() || day_of(window.to) == day);
}

bool is_in_header(const Window& window, std::string_view header) {
    Reading reading;
    reading.add(header, std::nullopt, Tense::unknown);
    return follows_from(window, reading.windows);
}

}  // namespace

std::string settle_window(Window& window, std::span<const Cited> cited, std::string_view header) {
    if (window.empty()) {
        window = {};
        return {};
    }
    if (!is_sound(window)) {
        return "a window that is no dates";
    }
    Reading reading;
    // The tense is the extractor's to judge, so each reading counts.
    for (const Tense tense : {Tense::past, Tense::future, Tense::unknown}) {
        for (const Cited& one : cited) {
            reading.add(one.text, one.utterance->time, tense);
        }
        if (follows_from(window, reading.windows)) {
            return {};
        }
    }
    const bool has_no_date = reading.windows.empty();
    for (const Cited& one : cited) {
        reading.add_years(one.text);
    }
    const auto meant =
        std::ranges::find_if(reading.windows, [&](const Window& given) { return means(window, given); });
    if (meant != reading.windows.end()) {
        window = {.from = meant->from, .to = meant->to, .precision = meant->precision, .kind = window.kind};
        return {};
    }
    const bool is_spoken_then = is_time_of_speaking(window, *cited.front().utterance);
    if (follows_from(window, reading.windows) ||
        (!is_spoken_then && !reading.has_relative && is_in_header(window, header))) {
        return {};
    }
    if (has_no_date || is_spoken_then) {
        window = {};
        return {};
    }
    return "a date that the source does not give: " + (window.from.empty() ? window.to : window.from);
}

}  // namespace recount::gates
