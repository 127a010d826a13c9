#include "convert/pdf/columns.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "convert/pdf/characters.hpp"

namespace recount::pdf {
namespace {

using Phrases = std::span<Phrase>;

constexpr float far_away = 1e9F;

/// Phrases with white space above and below them, right across the region.
struct Band {
    Phrases phrases;  ///< From left to right.
    Box box;
};

/// An upright strip of white space through the bands from `first` to before `end`.
struct Gutter {
    std::size_t first = 0;
    std::size_t end = 0;
    float left = 0;
    float right = 0;
};

std::vector<Band> bands_of(Phrases region) {
    std::ranges::sort(region, {}, [](const Phrase& phrase) { return phrase.box.top; });
    std::vector<Band> bands;
    for (std::size_t i = 0; i < region.size(); ++i) {
        const Box& box = region[i].box;
        if (bands.empty() || box.top > bands.back().box.bottom - 0.2F * region[i].size) {
            bands.push_back({.phrases = region.subspan(i, 0), .box = box});
        }
        bands.back().phrases = {bands.back().phrases.data(), bands.back().phrases.size() + 1};
        bands.back().box.include(box);
    }
    for (Band& band : bands) {
        std::ranges::sort(band.phrases, {}, [](const Phrase& phrase) { return phrase.box.left; });
    }
    return bands;
}

Phrases phrases_of(std::span<const Band> bands, std::size_t first, std::size_t end) {
    return {bands[first].phrases.data(), bands[end - 1].phrases.data() + bands[end - 1].phrases.size()};
}

/// Narrows the gutter to pass the band. False if it cannot.
bool pass(Gutter& gutter, const Band& band) {
    Gutter next = gutter;
    for (const Phrase& phrase : band.phrases) {
        if (phrase.box.right <= next.left || phrase.box.left >= next.right) {
            continue;
        }
        if (phrase.box.left - next.left > next.right - phrase.box.right) {
            next.right = phrase.box.left;
        } else {
            next.left = phrase.box.right;
        }
        if (next.right - next.left < 0.5F * phrase.size) {
            return false;
        }
    }
    gutter = next;
    return true;
}

/// The text on one side of a gutter.
struct Side {
    Box box{.left = far_away, .top = far_away, .right = -far_away, .bottom = -far_away};
    std::vector<float> baselines;
    std::size_t prose = 0;
    std::size_t running = 0;  ///< Prose that starts or ends at the gutter.
    std::size_t figures = 0;
    std::size_t lines = 0;
    float size = 0;
    bool has_table = false;

    void add(const Phrase& phrase, float distance) {
        box.include(phrase.box);
        lines += baselines.empty() || std::abs(baselines.back() - phrase.baseline) > 1 ? 1 : 0;
        baselines.push_back(phrase.baseline);
        figures += phrase.words.size() == 1 && is_figure(phrase.words.front().text) ? 1 : 0;
        prose += phrase.is_prose() ? 1 : 0;
        running += phrase.is_prose() && distance < 2.5F * phrase.size ? 1 : 0;
        size += (phrase.size - size) / static_cast<float>(baselines.size());
        has_table = has_table || phrase.is_table();
    }

    [[nodiscard]] bool is_figures() const { return 2 * figures > baselines.size(); }
    [[nodiscard]] bool is_justified() const { return running >= 4 && 2 * running > baselines.size(); }
    [[nodiscard]] bool is_text() const { return has_table || (prose >= 2 && 3 * prose >= baselines.size()); }
};

/// How often the order of drawing goes from the left of `x` to its right. A table does so in every row.
std::size_t crossings(Phrases phrases, float x) {
    std::vector<std::pair<std::uint32_t, bool>> sides;
    for (const Phrase& phrase : phrases) {
        sides.emplace_back(phrase.order, phrase.box.centre() > x);
    }
    std::ranges::sort(sides);
    std::size_t count = 0;
    for (std::size_t i = 1; i < sides.size(); ++i) {
        count += sides[i].second && !sides[i - 1].second ? 1 : 0;
    }
    return count;
}

/// The share of the shorter side's phrases that are level with one on the other side.
float level_share(std::vector<float> few, std::vector<float> many) {
    if (few.size() > many.size()) {
        std::swap(few, many);
    }
    std::ranges::sort(many);
    const auto level = std::ranges::count_if(few, [&](float baseline) {
        const auto nearest = std::ranges::lower_bound(many, baseline - 1);
        return nearest != many.end() && *nearest < baseline + 1;
    });
    return static_cast<float>(level) / static_cast<float>(few.size());
}

bool parts_columns(Phrases phrases, const Gutter& gutter) {
    Side left;
    Side right;
    for (const Phrase& phrase : phrases) {
        if (phrase.box.centre() < gutter.left) {
            left.add(phrase, gutter.left - phrase.box.right);
        } else {
            right.add(phrase, phrase.box.left - gutter.right);
        }
    }
    if (left.baselines.empty() || right.baselines.empty() || left.box.bottom < right.box.top ||
        right.box.bottom < left.box.top) {
        return false;
    }
    if (left.has_table || right.has_table) {
        return true;
    }
    if (left.is_justified() && right.is_justified()) {
        return true;
    }
    const std::size_t lines = std::min(left.lines, right.lines);
    if (lines < 2 || std::min(left.box.width() / left.size, right.box.width() / right.size) < 5) {
        return false;
    }
    const std::size_t crossed = crossings(phrases, gutter.left);
    if (left.is_text() && right.is_text()) {
        return crossed <= 1 + lines / 3;
    }
    if (lines < 3 || crossed > 1 + lines / 6) {
        return false;
    }
    // Some programs draw a table column by column.
    const bool is_level = level_share(left.baselines, right.baselines) > 0.8F;
    if (left.is_figures() || right.is_figures()) {
        return right.is_text() || (left.is_text() && !is_level);
    }
    return right.is_text() || !is_level || (left.prose > 0 && right.prose > 0) || left.running > 8;
}

/// Cuts a gutter at each wide gap where all that is above was drawn before all that is below.
std::vector<Gutter> stretches_of(std::span<const Band> bands, const Gutter& gutter) {
    std::vector<std::uint32_t> first_below(gutter.end - gutter.first + 1, UINT32_MAX);
    for (std::size_t i = gutter.end; i-- > gutter.first;) {
        const std::uint32_t first = std::ranges::min_element(bands[i].phrases, {}, &Phrase::order)->order;
        first_below[i - gutter.first] = std::min(first, first_below[i - gutter.first + 1]);
    }
    std::vector<Gutter> stretches{gutter};
    std::uint32_t last_above = 0;
    for (std::size_t i = gutter.first + 1; i < gutter.end; ++i) {
        last_above =
            std::max(last_above, std::ranges::max_element(bands[i - 1].phrases, {}, &Phrase::order)->order);
        if (last_above < first_below[i - gutter.first] &&
            bands[i].box.top - bands[i - 1].box.bottom > 0.9F * bands[i].phrases.front().size) {
            stretches.back().end = i;
            stretches.push_back({.first = i, .end = gutter.end, .left = gutter.left, .right = gutter.right});
        }
    }
    return stretches;
}

class Cutter {
public:
    std::vector<std::vector<Phrase>> columns;

    void cut(Phrases region, int depth) {
        constexpr int max_depth = 30;
        if (region.empty()) {
            return;
        }
        const std::vector<Band> bands = bands_of(region);
        const auto gutter = depth < max_depth ? tallest_gutter(bands) : std::nullopt;
        if (!gutter) {
            columns.emplace_back(std::make_move_iterator(region.begin()),
                                 std::make_move_iterator(region.end()));
            return;
        }
        const Phrases both = phrases_of(bands, gutter->first, gutter->end);
        const auto right =
            std::ranges::partition(both, [&](const Phrase& p) { return p.box.centre() < gutter->left; });
        cut({region.data(), both.data()}, depth + 1);
        cut({both.begin(), right.begin()}, depth + 1);
        cut(right, depth + 1);
        cut({both.data() + both.size(), region.data() + region.size()}, depth + 1);
    }

private:
    /// Every gap in a band starts a gutter, unless one from a band above runs through it.
    std::vector<Gutter> gutters_of(std::span<const Band> bands) {
        std::vector<Gutter> gutters;
        for (std::size_t i = 0; i < bands.size(); ++i) {
            float reached = bands[i].phrases.front().box.right;
            for (const Phrase& phrase : bands[i].phrases) {
                Gutter gutter{.first = i, .end = i + 1, .left = reached, .right = phrase.box.left};
                reached = std::max(reached, phrase.box.right);
                const auto runs_through = [&](const Gutter& known) {
                    return known.end > i && known.left >= gutter.left && known.right <= gutter.right;
                };
                if (gutter.right - gutter.left < 0.5F * phrase.size || !spend(gutters.size()) ||
                    std::ranges::any_of(gutters, runs_through)) {
                    continue;
                }
                while (gutter.end < bands.size() && pass(gutter, bands[gutter.end])) {
                    ++gutter.end;
                }
                while (gutter.first > 0 && pass(gutter, bands[gutter.first - 1])) {
                    --gutter.first;
                }
                if (spend(10 * phrases_of(bands, gutter.first, gutter.end).size())) {
                    gutters.push_back(gutter);
                }
            }
        }
        return gutters;
    }

    std::optional<Gutter> tallest_gutter(std::span<const Band> bands) {
        std::optional<Gutter> best;
        float best_height = 0;
        for (const Gutter& whole : gutters_of(bands)) {
            for (const Gutter& gutter : stretches_of(bands, whole)) {
                const float height = bands[gutter.end - 1].box.bottom - bands[gutter.first].box.top;
                if (height > best_height &&
                    parts_columns(phrases_of(bands, gutter.first, gutter.end), gutter)) {
                    best = gutter;
                    best_height = height;
                }
            }
        }
        return best;
    }

    bool spend(std::size_t steps) {
        budget_ -= std::min(budget_, steps);
        return budget_ > 0;
    }

    /// Far more than a newspaper's page needs. What is left after it is read row by row.
    std::size_t budget_ = 10'000'000;
};

}  // namespace

std::vector<std::vector<Phrase>> columns_of(std::vector<Phrase> phrases) {
    Cutter cutter;
    cutter.cut(phrases, 0);
    return std::move(cutter.columns);
}

}  // namespace recount::pdf
