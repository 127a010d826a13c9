#include "facts/stretch.hpp"

#include <algorithm>

namespace recount::facts {
namespace {

/// Two people who say different things within this many days disagree. Further apart, things have changed.
constexpr int days_of_disagreement = 30;

Stretch stretch_of_period(const Testimony& testimony) {
    const Window& window = testimony.window;
    Stretch stretch{.by = &testimony, .has_from = !window.from.empty(), .has_to = !window.to.empty()};
    stretch.begins = stretch.has_from;
    stretch.ends = stretch.has_to || testimony.aspect == Aspect::ends;
    stretch.last = day_reached(testimony);
    if (!stretch.has_to && testimony.aspect != Aspect::past && testimony.aspect != Aspect::begins &&
        testimony.aspect != Aspect::corrects) {
        stretch.last = std::max(stretch.last, day_said(testimony));
    }
    stretch.first = stretch.has_from ? day_of(window.from) : stretch.last;
    return stretch;
}

Stretch stretch_of(const Testimony& testimony) {
    const Window& window = testimony.window;
    const bool is_half_open = window.from.empty() != window.to.empty();
    if (!window.empty() &&
        (window.kind == TimeKind::effective_period || testimony.aspect == Aspect::corrects ||
         (window.kind == TimeKind::proposition_validity && window.from.empty()))) {
        return stretch_of_period(testimony);
    }
    Stretch stretch{.by = &testimony,
                    .begins = testimony.aspect == Aspect::begins,
                    .ends = testimony.aspect == Aspect::ends};
    // "Before 2019" and "after 2019" place an event, and give it no date.
    stretch.has_from = stretch.begins && !window.empty() && !is_half_open;
    stretch.has_to = stretch.ends && !window.empty() && !is_half_open;
    if (!window.empty()) {
        stretch.first = day_reached(testimony);
    } else if (!stretch.looks_back()) {
        stretch.first = day_said(testimony);
    }
    stretch.last = stretch.first;
    return stretch;
}

/// An undated text tells its story in order: "He joined Acme in 1990. He works for Globex."
void place_undated(std::span<Stretch> stretches) {
    std::map<std::string_view, Day> latest_beginning;
    for (Stretch& stretch : stretches) {
        if (stretch.by->said) {
            continue;
        }
        const auto before = latest_beginning.find(stretch.by->document);
        if (stretch.first == no_day && before != latest_beginning.end() && !stretch.looks_back()) {
            stretch.follows = true;
            stretch.first = stretch.last = before->second;
        }
        if (stretch.begins) {
            Day& latest = latest_beginning.try_emplace(stretch.by->document, no_day).first->second;
            latest = std::max(latest, stretch.last);
        }
    }
}

}  // namespace

bool Stretch::attests() const {
    return (begins || !ends) && (!looks_back() || first != no_day);
}

std::vector<Stretch> stretches_of(std::span<const Testimony> evidence) {
    std::vector<Stretch> stretches;
    for (const Testimony& testimony : evidence) {
        if (testimony.aspect != Aspect::denies) {
            stretches.push_back(stretch_of(testimony));
        }
    }
    place_undated(stretches);
    std::ranges::stable_sort(stretches, {}, &Stretch::first);
    return stretches;
}

bool comes_after(const Testimony& earlier, Day earlier_day, const Testimony& later, Day later_day) {
    if (earlier_day == no_day || later_day == no_day) {
        return false;
    }
    const bool is_own_update = earlier.said && later.said && !later.speaker.empty() &&
                               earlier.speaker == later.speaker &&
                               later.said->unix_ms > earlier.said->unix_ms;
    return later_day - earlier_day >= days_of_disagreement || (is_own_update && later_day >= earlier_day);
}

Day eve_of(const Testimony& testimony) {
    return day_of(to_iso_date(testimony.said.value_or(testimony.recorded))) - 1;
}

}  // namespace recount::facts
