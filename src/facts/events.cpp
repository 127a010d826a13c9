#include <algorithm>
#include <ranges>

#include "facts/stretch.hpp"

namespace recount::facts {
namespace {

using Reports = std::vector<const Testimony*>;

/// Reports of one occasion have overlapping windows. The exact ones go first, so that "in 2019" joins one of
/// that year's occasions and does not make them one.
std::vector<Reports> occasions_of(Reports dated) {
    const auto length = [](const Testimony* report) {
        const Window& window = report->window;
        return window.from.empty() || window.to.empty() ? std::numeric_limits<Day>::max()
                                                        : day_of(window.to) - day_of(window.from);
    };
    std::ranges::stable_sort(dated, {}, length);
    std::map<Day, Reports> by_end;
    for (const Testimony* report : dated) {
        const Window& window = report->window;
        const auto next = by_end.lower_bound(day_of(window.from));
        const bool is_known = next != by_end.end() && overlap(next->second.front()->window, window);
        (is_known ? next->second : by_end[day_of(window.to.empty() ? open_ended : window.to)])
            .push_back(report);
    }
    return by_end | std::views::values | std::ranges::to<std::vector>();
}

/// What happens once has one date. Speakers may correct their own; any other date that differs is a rival.
std::vector<Reports> versions_of(const Reports& dated) {
    std::map<std::string_view, const Testimony*> last_word;
    for (const Testimony* report : dated) {
        last_word[report->speaker] = report;
    }
    Reports standing;
    std::map<const Testimony*, Reports> corrected_by;
    for (const Testimony* report : dated) {
        const Testimony* last = last_word.at(report->speaker);
        const bool is_corrected = !overlap(report->window, last->window) &&
                                  (report->document == last->document ||
                                   comes_after(*report, day_said(*report), *last, day_said(*last)));
        (is_corrected ? corrected_by[last] : standing).push_back(report);
    }
    std::vector<Reports> versions = occasions_of(standing);
    for (Reports& version : versions) {
        for (const Testimony* report : Reports(version)) {
            version.append_range(corrected_by[report]);
        }
    }
    return versions;
}

Episode episode_of(const std::string& key, const Reports& reports, Shape shape) {
    Episode episode{.key = key};
    for (const Testimony* report : reports) {
        episode.stances[report] = Stance::supports;
    }
    const Testimony* dating = shape == Shape::event ? reports.front() : best_dated(reports, &Window::from);
    episode.from = dating->window.from;
    // Whoever founded or wrote something is its founder or author from then on.
    if (!dating->window.to.empty() && (shape == Shape::event || !dating->object.key)) {
        episode.to = dating->window.to;
        episode.until = iso_of(day_reached(*dating));
    }
    return episode;
}

/// A report without a date is of the last occasion before it was made.
Episode& occasion_meant(std::span<Episode> episodes, const Testimony& report) {
    const Day day = report.window.empty() ? day_said(report) : day_reached(report);
    const auto later = std::ranges::partition_point(
        episodes, [&](const Episode& episode) { return day == no_day || day_of(episode.from) <= day; });
    return later == episodes.begin() ? *later : *std::prev(later);
}

std::vector<Episode> episodes_of_value(const std::string& key, const Reports& reports, Shape shape) {
    const auto denies = [](const Testimony* report) { return report->aspect == Aspect::denies; };
    Reports dated;
    std::ranges::copy_if(reports, std::back_inserter(dated), [&](const Testimony* report) {
        return !denies(report) && !report->window.empty() && shape != Shape::fixed;
    });
    std::vector<Episode> episodes;
    if (!dated.empty()) {
        for (const Reports& occasion : shape == Shape::event ? occasions_of(dated) : versions_of(dated)) {
            episodes.push_back(episode_of(key, occasion, shape));
        }
    } else if (std::ranges::all_of(reports, denies)) {
        return {};
    } else {
        episodes.push_back({.key = key});
    }
    for (const Testimony* report : reports) {
        // A report without a date takes no side in a disagreement about the date.
        for (Episode& episode :
             shape == Shape::once ? std::span(episodes) : std::span(&occasion_meant(episodes, *report), 1)) {
            if (!denies(report) && (report->window.empty() || shape == Shape::fixed)) {
                episode.stances[report] = Stance::supports;
            } else if (denies(report) && overlap(report->window, {.from = episode.from, .to = episode.to})) {
                episode.stances[report] = Stance::contradicts;
            }
        }
    }
    return episodes;
}

}  // namespace

std::vector<Episode> episodes_of_events(std::span<const Testimony> evidence, Shape shape) {
    std::map<std::string, Reports> by_value;
    for (const Testimony& testimony : evidence) {
        by_value[key_of(testimony)].push_back(&testimony);
    }
    std::vector<Episode> episodes;
    for (const auto& [key, reports] : by_value) {
        episodes.append_range(episodes_of_value(key, reports, shape));
    }
    const auto is_country = [&](std::size_t index) {
        return names_country(*episodes[index].stances.begin()->first);
    };
    for (std::size_t one = 0; shape != Shape::event && one < episodes.size(); ++one) {
        for (std::size_t other = one + 1; other < std::min(episodes.size(), one + max_rivals); ++other) {
            if (shape == Shape::once ? episodes[one].key == episodes[other].key
                                     : is_country(one) == is_country(other)) {
                make_rivals(episodes, one, other);
            }
        }
    }
    return episodes;
}

}  // namespace recount::facts
