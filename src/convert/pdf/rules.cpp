#include "convert/pdf/rules.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace recount::pdf {
namespace {

/// Rules this near, in points, touch.
constexpr float reach = 3.2F;
/// More in one direction are a drawing's hatching, and would cost quadratic time.
constexpr std::size_t max_rules = 1500;

void merge(std::vector<Rule>& rules) {
    std::ranges::sort(rules, {}, &Rule::at);
    std::vector<Rule> merged;
    for (auto first = rules.begin(); first != rules.end();) {
        const float at = first->at;
        const auto last =
            std::find_if(first, rules.end(), [&](const Rule& rule) { return rule.at > at + reach; });
        std::ranges::sort(first, last, {}, &Rule::from);
        for (auto rule = first; rule != last; ++rule) {
            if (rule != first && rule->from <= merged.back().to + reach) {
                merged.back().to = std::max(merged.back().to, rule->to);
            } else {
                merged.push_back(*rule);
            }
        }
        first = last;
    }
    std::erase_if(merged, [](const Rule& rule) { return rule.to - rule.from < 2 * reach; });
    std::ranges::sort(merged, {}, &Rule::at);
    rules = merged.size() <= max_rules ? std::move(merged) : std::vector<Rule>();
}

/// Word shades a cell, and then each line of text in it again.
bool is_hidden(const wire::Shape& area, std::span<const wire::Shape> earlier) {
    constexpr std::size_t lookback = 40;
    return std::ranges::any_of(
        earlier.last(std::min(earlier.size(), lookback)), [&](const wire::Shape& under) {
            return under.ink == wire::Ink::area && std::abs(under.grey - area.grey) < 0.01F &&
                   area.left > under.left - 1 && area.right < under.right + 1 && area.top > under.top - 1 &&
                   area.bottom < under.bottom + 1;
        });
}

std::ptrdiff_t count_inside(std::span<const Rule> rules, float from, float to) {
    return std::ranges::count_if(
        rules, [&](const Rule& rule) { return rule.at > from + 2 * reach && rule.at < to - 2 * reach; });
}

}  // namespace

Rules Rules::within(const Box& box) const {
    const auto select = [](std::span<const Rule> rules, float least, float most, float from, float to) {
        std::vector<Rule> kept;
        std::ranges::copy_if(rules, std::back_inserter(kept), [&](const Rule& rule) {
            return rule.at > least - reach && rule.at < most + reach && rule.to > from + reach &&
                   rule.from < to - reach;
        });
        return kept;
    };
    return {.across = select(across, box.top, box.bottom, box.left, box.right),
            .down = select(down, box.left, box.right, box.top, box.bottom)};
}

Rules Ruling::of_table(const Box& box) const {
    Rules rules = lines.within(box);
    Rules edges = shading.within(box);
    if (count_inside(rules.across, box.top, box.bottom) < 2) {
        rules.across.insert(rules.across.end(), edges.across.begin(), edges.across.end());
        merge(rules.across);
    }
    if (count_inside(rules.down, box.left, box.right) == 0) {
        rules.down = std::move(edges.down);
    }
    return rules;
}

Ruling ruling_of(std::span<const wire::Shape> shapes) {
    Ruling ruling;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const wire::Shape& shape = shapes[i];
        const Box box{.left = shape.left, .top = shape.top, .right = shape.right, .bottom = shape.bottom};
        if (shape.ink == wire::Ink::line && box.width() >= box.height()) {
            ruling.lines.across.push_back({.at = box.middle(), .from = box.left, .to = box.right});
        } else if (shape.ink == wire::Ink::line) {
            ruling.lines.down.push_back({.at = box.centre(), .from = box.top, .to = box.bottom});
        } else if (shape.ink == wire::Ink::drawing) {
            ruling.drawings.push_back(box);
        } else if (shape.ink == wire::Ink::area && shape.grey < 0.99F && !is_hidden(shape, shapes.first(i))) {
            for (const float y : {box.top, box.bottom}) {
                ruling.shading.across.push_back({.at = y, .from = box.left, .to = box.right});
            }
            for (const float x : {box.left, box.right}) {
                ruling.shading.down.push_back({.at = x, .from = box.top, .to = box.bottom});
            }
        }
    }
    for (Rules* rules : {&ruling.lines, &ruling.shading}) {
        merge(rules->across);
        merge(rules->down);
    }
    return ruling;
}

std::vector<Box> lattices_of(const Rules& rules) {
    const std::size_t count = rules.across.size();
    std::vector<std::size_t> parent(count + rules.down.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](std::size_t i) {
        while (parent[i] != i) {
            i = parent[i] = parent[parent[i]];
        }
        return i;
    };
    const auto meets = [](const Rule& a, const Rule& b) {
        return b.at > a.from - reach && b.at < a.to + reach;
    };
    std::vector<Box> boxes;
    for (std::size_t i = 0; i < count; ++i) {
        const Rule& rule = rules.across[i];
        boxes.push_back({.left = rule.from, .top = rule.at, .right = rule.to, .bottom = rule.at});
        for (std::size_t j = 0; j < rules.down.size(); ++j) {
            if (meets(rule, rules.down[j]) && meets(rules.down[j], rule)) {
                parent[root(count + j)] = root(i);
            }
        }
    }
    for (const Rule& rule : rules.down) {
        boxes.push_back({.left = rule.at, .top = rule.from, .right = rule.at, .bottom = rule.to});
    }
    std::map<std::size_t, Box> bounds;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        bounds.try_emplace(root(i), boxes[i]).first->second.include(boxes[i]);
    }
    std::vector<Box> lattices;
    for (const auto& [first, box] : bounds) {
        if (box.height() > 4 * reach && count_inside(rules.within(box).down, box.left, box.right) > 0) {
            lattices.push_back(box);
        }
    }
    std::ranges::sort(lattices, {}, [](const Box& box) { return box.width() * box.height(); });
    return lattices;
}

}  // namespace recount::pdf
