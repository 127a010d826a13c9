#include "facts/episode.hpp"

#include <algorithm>

#include <unicode/locid.h>

#include "base/text.hpp"
#include "claims/dates/period.hpp"

namespace recount::facts {
namespace {

std::set<std::string> country_names() {
    std::set<std::string> names = {"us", "usa", "u.s.", "uk", "england", "scotland", "wales", "america"};
    for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
        icu::UnicodeString name;
        std::string text;
        icu::Locale("en", *code).getDisplayCountry(icu::Locale::getEnglish(), name).toUTF8String(text);
        names.insert(fold_case(text));
    }
    return names;
}

/// The days on which the bound can lie, as far as its precision goes.
std::pair<Day, Day> leeway(const Testimony& testimony, std::string Window::* bound) {
    constexpr auto days = std::to_array({0, 0, 0, 6, 30, 91, 365, 3652});
    const Window& window = testimony.window;
    if (window.kind == TimeKind::event_time && !window.from.empty() && !window.to.empty()) {
        return {day_of(window.from), day_of(window.to)};
    }
    const Day day = day_of(window.*bound);
    const int length = days.at(std::to_underlying(window.precision));
    return bound == &Window::from ? std::pair(day, day + length) : std::pair(day - length, day);
}

}  // namespace

Day day_of(std::string_view iso) {
    constexpr std::size_t date_length = 10;
    if (iso.size() < date_length) {
        return no_day;
    }
    const auto number = [&](std::size_t start, std::size_t size) {
        return static_cast<int>(parse_integer(iso.substr(start, size)).value_or(0));
    };
    return dates::day_of({.year = number(0, 4), .month = number(5, 2), .day = number(8, 2)}).value_or(no_day);
}

std::string iso_of(Day day) {
    return dates::iso(day);
}

Day day_said(const Testimony& testimony) {
    return testimony.said ? day_of(to_iso_date(*testimony.said)) : no_day;
}

Day day_reached(const Testimony& testimony) {
    const Day first = day_of(testimony.window.from);
    const Day last = std::max(first, day_of(testimony.window.to));
    const Day said = day_said(testimony);
    return said != no_day && said >= first && said < last ? said : last;
}

bool overlap(const Window& one, const Window& other) {
    const auto is_before = [](const Window& early, const Window& late) {
        return !early.to.empty() && day_of(early.to) < day_of(late.from);
    };
    return !is_before(one, other) && !is_before(other, one);
}

std::string key_of(const Testimony& testimony) {
    return testimony.object.key ? testimony.object.id : fold_case(testimony.value);
}

const Testimony* best_dated(std::span<const Testimony* const> testimonies, std::string Window::* bound) {
    // They point into one array, which is in the order of speaking.
    const Testimony* best = testimonies.empty() ? nullptr : *std::ranges::max_element(testimonies);
    for (const Testimony* other : testimonies) {
        const auto [first, last] = leeway(*best, bound);
        const auto [other_first, other_last] = leeway(*other, bound);
        if (other_first >= first && other_last <= last && other_last - other_first < last - first) {
            best = other;
        }
    }
    return best;
}

bool names_country(const Testimony& testimony) {
    static const std::set<std::string> names = country_names();
    const std::string name = fold_case(testimony.object.name);
    return names.contains(name.starts_with("the ") ? name.substr(4) : name);
}

void make_rivals(std::span<Episode> episodes, std::size_t one, std::size_t other) {
    if (episodes[one].rivals.size() < max_rivals && episodes[other].rivals.size() < max_rivals) {
        episodes[one].rivals.insert(other);
        episodes[other].rivals.insert(one);
    }
}

}  // namespace recount::facts
