#include <algorithm>

#include "facts/stretch.hpp"

namespace recount::facts {
namespace {

/// A day on which an episode is known to have held.
struct Moment {
    Day day = no_day;
    bool is_beginning = false;
    const Stretch* stretch = nullptr;
    std::size_t episode = 0;

    [[nodiscard]] auto order() const {
        return std::tuple(day, !stretch->is_loose(), stretch->by, !is_beginning);
    }
};

std::vector<Moment> moments_of(std::span<const Run> runs) {
    std::vector<Moment> moments;
    for (std::size_t episode = 0; episode < runs.size(); ++episode) {
        for (const Stretch* stretch : runs[episode]) {
            if (stretch->attests()) {
                moments.push_back({.day = stretch->first,
                                   .is_beginning = stretch->begins,
                                   .stretch = stretch,
                                   .episode = episode});
            }
            if (!stretch->ends && stretch->last > stretch->first) {
                moments.push_back({.day = stretch->last, .stretch = stretch, .episode = episode});
            }
        }
    }
    std::ranges::sort(moments, {}, &Moment::order);
    return moments;
}

/// Someone can live in Porto and in Portugal. Only a move to a country leaves a town behind.
bool competes(const Moment& earlier, const Moment& later) {
    const bool is_country = names_country(*later.stretch->by);
    return names_country(*earlier.stretch->by) == is_country || (is_country && later.is_beginning);
}

bool succeeds(const Moment& earlier, const Moment& later) {
    const Testimony& before = *earlier.stretch->by;
    const Testimony& after = *later.stretch->by;
    if (later.is_beginning && (later.day > earlier.day || !earlier.is_beginning)) {
        return true;
    }
    const bool is_told_in_order = later.stretch->follows || (later.is_beginning && !later.stretch->has_from);
    if (is_told_in_order && earlier.is_beginning && before.document == after.document &&
        before.occurrence != after.occurrence) {
        return true;
    }
    return comes_after(before, earlier.day, after, later.day);
}

void end_by(Episode& episode, const Moment& last, const Episode& successor, const Moment& next) {
    const Testimony& cause = *next.stretch->by;
    episode.stances[&cause] = Stance::ends;
    // A start "in 2019" may be given as earlier than a day of that year on which the predecessor still held.
    const Day start = day_of(successor.from);
    if (start != no_day && (next.is_beginning || start > last.day)) {
        const Day surely_held = last.is_beginning ? day_of(episode.from) : last.day;
        episode.to = episode.until = iso_of(std::max(start - 1, surely_held));
    } else {
        episode.until = iso_of(next.day == no_day || next.stretch->follows ? eve_of(cause) : next.day - 1);
    }
}

/// `later` has the moments after the episode's last one.
void settle(std::span<Episode> episodes, const Moment& last, std::span<const Moment> later) {
    Episode& episode = episodes[last.episode];
    std::set<std::size_t> rivals;
    for (const Moment& next : later) {
        const Episode& other = episodes[next.episode];
        if (other.key == episode.key || !competes(last, next)) {
            continue;
        }
        if (succeeds(last, next)) {
            end_by(episode, last, other, next);
            rivals.erase(next.episode);  // That disagreement is settled.
            break;
        }
        if (!next.stretch->looks_back()) {
            rivals.insert(next.episode);
        }
    }
    for (const std::size_t rival : rivals) {
        make_rivals(episodes, last.episode, rival);
    }
}

}  // namespace

void settle_succession(std::span<Episode> episodes, std::span<const Run> runs) {
    // Enough to get past any real disagreement, and keeps the cost linear.
    constexpr std::size_t lookahead = 256;
    const std::vector<Moment> moments = moments_of(runs);
    std::map<std::size_t, std::size_t> last_moments;
    for (std::size_t index = 0; index < moments.size(); ++index) {
        last_moments[moments[index].episode] = index;
    }
    for (const auto& [episode, last] : last_moments) {
        if (episodes[episode].until == open_ended) {
            const auto later = std::span(moments).subspan(last + 1);
            settle(episodes, moments[last], later.first(std::min(lookahead, later.size())));
        }
    }
}

}  // namespace recount::facts
