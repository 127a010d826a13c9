#include <algorithm>

#include "facts/stretch.hpp"

namespace recount::facts {
namespace {

/// Parts the stretches into runs. A value starts another one when it is attested after its end, or after
/// another value has begun in its place.
class Runs {
public:
    explicit Runs(Shape shape) : shape_(shape) {}

    void add(const Stretch& stretch) {
        const std::string key = key_of(*stretch.by);
        if (shape_ == Shape::one && stretch.begins) {
            interrupt_others(key, stretch);
        }
        const auto [found, is_new] = latest_.try_emplace(key);
        Latest& latest = found->second;
        if (is_new || (latest.is_over && stretch.attests() && stretch.first > latest.last)) {
            latest = {.index = runs_.size()};
            runs_.emplace_back();
            open_.insert(key);
        }
        runs_[latest.index].push_back(&stretch);
        latest.is_over = latest.is_over || (stretch.ends && stretch.last >= latest.last);
        latest.last = std::max(latest.last, stretch.last);
    }

    [[nodiscard]] std::vector<Run> take() { return std::move(runs_); }

private:
    struct Latest {
        std::size_t index = 0;
        Day last = no_day;
        bool is_over = false;
    };

    void interrupt_others(const std::string& key, const Stretch& beginning) {
        std::erase_if(open_, [&](const std::string& other) {
            Latest& latest = latest_.at(other);
            const bool is_wider =
                names_country(*runs_[latest.index].front()->by) && !names_country(*beginning.by);
            latest.is_over = latest.is_over || (other != key && latest.last < beginning.first && !is_wider);
            return latest.is_over;
        });
    }

    Shape shape_;
    std::vector<Run> runs_;
    std::map<std::string, Latest> latest_;
    std::set<std::string> open_;
};

std::vector<Run> runs_of(std::span<const Stretch> stretches, Shape shape) {
    Runs runs(shape);
    for (const bool loose : {false, true}) {
        for (const Stretch& stretch : stretches) {
            if (stretch.is_loose() == loose) {
                runs.add(stretch);
            }
        }
    }
    return runs.take();
}

/// A start cannot be later than a day on which the state already held.
void find_start(Episode& episode, const Run& run) {
    const auto seen = std::ranges::find_if(run, [](const Stretch* stretch) {
        return stretch->attests() && !stretch->begins && !stretch->is_loose() && !stretch->follows;
    });
    std::vector<const Testimony*> starts;
    for (const Stretch* stretch : run) {
        if (stretch->has_from && (seen == run.end() || day_of(stretch->by->window.from) <= (*seen)->first)) {
            starts.push_back(stretch->by);
        }
    }
    if (const Testimony* start = best_dated(starts, &Window::from)) {
        episode.from = start->window.from;
    }
}

/// Likewise an end cannot be earlier. A testimony that says so contradicts the fact.
void find_end(Episode& episode, const Run& run) {
    Day vouched = day_of(episode.from);
    for (const Stretch* stretch : run) {
        vouched = stretch->ends ? vouched : std::max(vouched, stretch->last);
    }
    std::vector<const Testimony*> stops;
    for (const Stretch* stretch : run) {
        if (!stretch->ends) {
            continue;
        }
        if (stretch->last != no_day && stretch->last < vouched) {
            episode.stances[stretch->by] = stretch->begins ? Stance::supports : Stance::contradicts;
        } else if (stretch->has_to) {
            stops.push_back(stretch->by);
        } else {
            episode.until = std::min(episode.until, iso_of(eve_of(*stretch->by)));
        }
    }
    if (const Testimony* stop = best_dated(stops, &Window::to)) {
        episode.to = stop->window.to;
        episode.until = iso_of(stop->aspect == Aspect::ends ? day_reached(*stop) : day_of(episode.to));
    }
}

/// What is only ever told in the past tense is over, and what is only measured holds for its period.
void bound_by_tense(Episode& episode, const Run& run) {
    const auto is_bounded = [](const Stretch* stretch) {
        return stretch->looks_back() || stretch->by->window.kind == TimeKind::measurement_period;
    };
    if (episode.until != open_ended || !std::ranges::all_of(run, is_bounded)) {
        return;
    }
    Day until = no_day;
    for (const Stretch* stretch : run) {
        const Window& window = stretch->by->window;
        if (!window.from.empty() && !window.to.empty()) {
            episode.from = episode.from.empty() ? window.from : std::min(episode.from, window.from);
            episode.to = std::max(episode.to, window.to);
        }
        until = std::max(until, eve_of(*stretch->by));
    }
    episode.until = iso_of(episode.to.empty() ? until : std::min(until, day_of(episode.to)));
}

Episode episode_of(const Run& run) {
    Episode episode{.key = key_of(*run.front()->by)};
    for (const Stretch* stretch : run) {
        episode.stances[stretch->by] = Stance::supports;
    }
    find_start(episode, run);
    find_end(episode, run);
    bound_by_tense(episode, run);
    return episode;
}

/// A denial well after the last word for a fact ends it. One in its time contradicts it.
void weigh_denial(const Testimony& denial, Episode& episode, const Run& run) {
    const Day day = denial.window.empty() ? day_said(denial) : day_reached(denial);
    const Stretch& last = **std::ranges::max_element(
        run, {}, [](const Stretch* stretch) { return std::pair(stretch->last, stretch->by); });
    const Stretch& first = *run.front();
    if (day != no_day && (day > day_of(episode.until) || comes_after(denial, day, *first.by, first.first))) {
        return;
    }
    if (comes_after(*last.by, last.last, denial, day) && episode.to.empty()) {
        episode.until = iso_of(day - 1);
        episode.stances[&denial] = Stance::ends;
    } else if (day != no_day || episode.until == open_ended) {
        episode.stances[&denial] = Stance::contradicts;
    }
}

}  // namespace

std::vector<Episode> episodes_of_state(std::span<const Testimony> evidence, Shape shape) {
    const std::vector<Stretch> stretches = stretches_of(evidence);
    const std::vector<Run> runs = runs_of(stretches, shape);
    std::vector<Episode> episodes;
    std::multimap<std::string, std::size_t> by_value;
    for (const Run& run : runs) {
        episodes.push_back(episode_of(run));
        by_value.emplace(episodes.back().key, episodes.size() - 1);
    }
    if (shape == Shape::one) {
        settle_succession(episodes, runs);
    }
    for (const Testimony& denial : evidence) {
        if (denial.aspect != Aspect::denies) {
            continue;
        }
        for (auto [next, end] = by_value.equal_range(key_of(denial)); next != end; ++next) {
            weigh_denial(denial, episodes[next->second], runs[next->second]);
        }
    }
    return episodes;
}

}  // namespace recount::facts
