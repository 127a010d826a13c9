#include "claims/date_gate.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "base/text.hpp"
#include "claims/dates.hpp"

namespace recount::gates {
namespace {

std::string_view day_of(std::string_view bound) {
    return bound.substr(0, 10);
}

bool is_sound(const Window& window) {
    const auto is_bound = [](const std::string& bound) {
        return bound.empty() || (bound.size() >= 10 && bound[4] == '-' && parse_time(bound));
    };
    return is_bound(window.from) && is_bound(window.to) && (window.to.empty() || window.from <= window.to);
}

/// Each of its bounds is one that the evidence gives. An end may be used as a start, as when "until May"
/// tells when something else began, and a period may start or end with a coarser unit, as in "joined in
/// 2019".
bool follows_from(const Window& window, const std::vector<Window>& found) {
    const auto is_given = [&](const std::string& bound) {
        return bound.empty() || std::ranges::any_of(found, [&](const Window& one) {
                   const bool by_day = bound.size() == 10;
                   return bound == (by_day ? day_of(one.from) : one.from) ||
                          bound == (by_day ? day_of(one.to) : one.to) ||
                          (!by_day && one.from.size() > 10 &&
                           parse_time(bound)->unix_ms == parse_time(one.from).value_or(Time{}).unix_ms);
               });
    };
    const auto is_narrowed = [&](const Window& one) {
        return window.from == window.to && one.from == window.from && one.to > one.from &&
               one.precision != Precision::day;
    };
    const auto is_same = [&](const Window& one) { return one.from == window.from && one.to == window.to; };
    return is_given(window.from) && is_given(window.to) &&
           (std::ranges::any_of(found, is_same) || std::ranges::none_of(found, is_narrowed));
}

bool is_in_evidence(const Window& window, std::span<const Cited> cited) {
    std::vector<Window> found;
    // The tense is the extractor's to judge, so each reading counts.
    for (const Tense tense : {Tense::past, Tense::future, Tense::unknown}) {
        for (const Cited& one : cited) {
            for (DateExpression& date : find_dates(one.text, one.utterance->time, tense)) {
                found.push_back(std::move(date.window));
            }
        }
        if (follows_from(window, found)) {
            return true;
        }
    }
    return false;
}

bool is_in_header(const Window& window, std::string_view header) {
    std::vector<Window> found;
    for (DateExpression& date : find_dates(header, std::nullopt)) {
        found.push_back(std::move(date.window));
    }
    return follows_from(window, found);
}

bool is_time_of_speaking(const Window& window, const Utterance& utterance) {
    const std::string day = utterance.time ? to_iso_date(*utterance.time) : "";
    return !day.empty() && (window.from.empty() || day_of(window.from) == day) &&
           (window.to.empty() || day_of(window.to) == day);
}

/// The dates that a claim writes in ISO form or in words, and its source does not.
std::vector<DateExpression> added_dates(std::string_view text, std::span<const Cited> cited) {
    static const RE2 iso(R"(\b(\d{4}-\d\d(?:-\d\d(?:T[\d:.]+(?:Z|[-+]\d\d:\d\d))?)?)\b)");
    std::vector<DateExpression> dates;
    absl::string_view found;
    for (absl::string_view rest = text; RE2::FindAndConsume(&rest, iso, &found);) {
        const auto start = static_cast<std::size_t>(found.data() - text.data());
        dates.push_back(
            {.span = {.start = start, .end = start + found.size()}, .wording = std::string(found)});
    }
    const auto is_iso = [&, count = dates.size()](Span span) {
        return std::ranges::any_of(std::span(dates).first(count), [&](const DateExpression& one) {
            return one.span.start < span.end && span.start < one.span.end;
        });
    };
    for (DateExpression& date : find_dates(text, std::nullopt)) {
        if (!date.window.empty() && !is_iso(date.span)) {
            dates.push_back({.span = date.span, .window = std::move(date.window)});
        }
    }
    std::erase_if(dates, [&](const DateExpression& date) {
        const std::string_view words = date.span.of(text);
        const std::string_view core = date.wording.empty() && words.contains(' ') && words.front() >= 'a'
                                          ? words.substr(words.find(' ') + 1)
                                          : words;
        return std::ranges::any_of(cited, [&](const Cited& one) { return one.text.contains(core); });
    });
    return dates;
}

bool matches(const DateExpression& date, const Window& window) {
    if (!date.wording.empty()) {
        return window.from.starts_with(date.wording) || window.to.starts_with(date.wording);
    }
    // A month or a year in words matches a bound that lies in it.
    const Window& written = date.window;
    const auto holds = [&](const std::string& bound) {
        const std::string_view day = day_of(bound);
        if (written.from.empty() || written.to.empty()) {
            return !day.empty() && day.substr(0, 4) == (written.from + written.to).substr(0, 4) &&
                   (written.precision > Precision::month ||
                    day.substr(0, 7) == (written.from + written.to).substr(0, 7)) &&
                   (written.precision > Precision::day || day == day_of(written.from + written.to));
        }
        return !day.empty() && day_of(written.from) <= day && day <= day_of(written.to);
    };
    return holds(window.from) || holds(window.to);
}

}  // namespace

DateVerdict check_dates(Claim& claim, std::span<const Cited> cited, std::string_view header) {
    Window& window = claim.window;
    const bool has_digit = std::ranges::any_of(claim.text, is_digit);
    const std::vector<DateExpression> added =
        has_digit ? added_dates(claim.text, cited) : std::vector<DateExpression>();
    DateVerdict verdict;
    for (const DateExpression& date : added) {
        if (window.precision == Precision::unknown || !matches(date, window)) {
            return {.refusal =
                        "a date that is not the claim's own: " + std::string(date.span.of(claim.text))};
        }
        verdict.written.push_back(date.span);
    }
    if (window.empty()) {
        window = {};
    } else if (!is_sound(window) || window.precision == Precision::unknown) {
        verdict.refusal = "a window that is no dates";
    } else if (!is_in_evidence(window, cited)) {
        if (added.empty() && is_time_of_speaking(window, *cited.front().utterance)) {
            window = {};
        } else if (!is_in_header(window, header)) {
            verdict.refusal =
                "a date that the source does not give: " + (window.from.empty() ? window.to : window.from);
        }
    }
    return verdict;
}

}  // namespace recount::gates
