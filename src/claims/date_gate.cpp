// Checks the dates that a claim's text writes against its window.
#include "claims/date_gate.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "base/text.hpp"
#include "claims/dates.hpp"
#include "claims/gates.hpp"
#include "claims/words.hpp"

namespace recount::gates {
namespace {

constexpr std::size_t iso_year_size = 4;
constexpr std::size_t iso_month_size = 7;

struct WrittenDate {
    Span span;
    Window meaning;  ///< Empty for one in ISO form, which is compared as it stands.
};

std::vector<WrittenDate> written_dates(std::string_view text) {
    static const RE2 iso(R"(\b(\d{4}-\d\d(?:-\d\d(?:T[\d:.]+(?:Z|[-+]\d\d:\d\d))?)?)\b)");
    std::vector<WrittenDate> dates;
    absl::string_view found;
    for (absl::string_view rest = text; RE2::FindAndConsume(&rest, iso, &found);) {
        const auto start = static_cast<std::size_t>(found.data() - text.data());
        dates.push_back({.span = {.start = start, .end = start + found.size()}});
    }
    for (DateExpression& date : find_dates(text, std::nullopt)) {
        const auto is_taken = [&](const WrittenDate& one) { return overlaps(one.span, date.span); };
        if (!date.window.empty() && std::ranges::none_of(dates, is_taken)) {
            dates.push_back({.span = date.span, .meaning = std::move(date.window)});
        }
    }
    return dates;
}

/// The word that leads it in may differ: "in 2019" for "of 2019".
bool is_quoted(std::string_view date, std::span<const Cited> cited) {
    if (date.contains(' ') && date.front() >= 'a') {
        date.remove_prefix(date.find(' ') + 1);
    }
    return std::ranges::any_of(cited, [&](const Cited& one) { return one.text.contains(date); });
}

/// A month or a year in words names a bound that lies in it.
bool names_bound(const Window& meaning, std::string_view bound) {
    if (!meaning.from.empty() && !meaning.to.empty()) {
        return day_of(meaning.from) <= day_of(bound) && day_of(bound) <= day_of(meaning.to);
    }
    const std::size_t coarse = meaning.precision > Precision::month ? iso_year_size : iso_month_size;
    const std::size_t size = meaning.precision > Precision::day ? coarse : iso_day_size;
    return bound.substr(0, size) == (meaning.from + meaning.to).substr(0, size);
}

bool is_bound_of(const Window& window, const WrittenDate& date, std::string_view text) {
    const auto is_named = [&](std::string_view bound) {
        return !bound.empty() && (date.meaning.empty() ? bound.starts_with(date.span.of(text))
                                                       : names_bound(date.meaning, bound));
    };
    return window.precision != Precision::unknown && (is_named(window.from) || is_named(window.to));
}

/// As "on 2019-01-01" does for "in 2019".
bool invents_a_day(const Window& window, const WrittenDate& date) {
    const bool is_day =
        date.meaning.empty() ? date.span.size() >= iso_day_size : date.meaning.from == date.meaning.to;
    const bool is_coarse = window.precision == Precision::month || window.precision == Precision::year;
    return is_day && is_coarse && !window.from.empty() && !window.to.empty();
}

}  // namespace

DateVerdict check_dates(Claim& claim, std::span<const Cited> cited, std::string_view header) {
    const std::string_view text = claim.text;
    const Window& window = claim.window;
    DateVerdict verdict{.refusal = settle_window(claim.window, cited, header)};
    if (std::ranges::none_of(text, is_digit)) {
        return verdict;
    }
    const std::vector<WrittenDate> dates = written_dates(text);
    for (const WrittenDate& date : dates) {
        if (is_quoted(date.span.of(text), cited)) {
            continue;
        }
        if (!is_bound_of(window, date, text) || (dates.size() == 1 && invents_a_day(window, date))) {
            return {.refusal = "a date that is not the claim's own: " + std::string(date.span.of(text))};
        }
        verdict.written.push_back(date.span);
    }
    // The resolver takes "the 2021 trip" for no date.
    for (const Word& word : words_of(text)) {
        if (is_year(word) && is_bound_of(window, {.span = word.span}, text)) {
            verdict.written.push_back(word.span);
        }
    }
    return verdict;
}

}  // namespace recount::gates
