#include <algorithm>
#include <cmath>
#include <utility>

#include "convert/pdf/characters.hpp"
#include "convert/pdf/find_tables.hpp"

namespace recount::pdf {
namespace {

/// Each candidate costs a pass over the page's text.
constexpr std::size_t max_candidates = 200;
/// A longer cell is a column of the page, inside a frame.
constexpr std::size_t max_cell_lines = 35;

std::vector<Phrase> phrases_in(const Box& box, std::span<const Phrase> phrases) {
    std::vector<Phrase> inside;
    std::ranges::copy_if(phrases, std::back_inserter(inside),
                         [&](const Phrase& phrase) { return box.holds_centre_of(phrase.box); });
    return inside;
}

bool sticks_out(const Phrase& phrase, const Box& box) {
    return phrase.box.left < box.left - 2 * phrase.size || phrase.box.right > box.right + 2 * phrase.size;
}

bool is_captioned(const Row& row) {
    return !row.is_table() && is_caption(text_of(row.phrases));
}

/// Takes in the rows just above or below that have cells too: a header or last row may have no rule.
void extend(Box& box, std::span<const Phrase> phrases, bool upwards) {
    constexpr float lookout = 60;
    Box beside = box;
    beside.top = upwards ? box.top - lookout : box.bottom;
    beside.bottom = beside.top + lookout;
    std::vector<Row> rows = rows_of(phrases_in(beside, phrases));
    if (upwards) {
        std::ranges::reverse(rows);
    }
    for (const Row& row : rows) {
        const float gap = upwards ? box.top - row.box.bottom : row.box.top - box.bottom;
        const auto is_foreign = [&](const Phrase& phrase) {
            return phrase.is_prose() || sticks_out(phrase, box);
        };
        const std::string first = row.is_table() ? "" : text_of(row.phrases.front());
        const bool has_cells = row.phrases.size() > (upwards ? 1 : 2) ||
                               (row.phrases.size() == 2 && is_figure(text_of(row.phrases.back())));
        if (gap > 0.9F * row.size || !has_cells || is_captioned(row) || first.ends_with(':') ||
            std::ranges::any_of(row.phrases, is_foreign)) {
            return;
        }
        box.include(row.box);
    }
}

void try_table(Box box, std::vector<Phrase>& phrases, std::vector<Phrase>& labels, Tables& tables) {
    if (std::ranges::none_of(phrases,
                             [&](const Phrase& phrase) { return box.holds_centre_of(phrase.box); })) {
        return;
    }
    extend(box, phrases, true);
    extend(box, phrases, false);
    std::vector<Phrase> inside = phrases_in(box, phrases);
    if (std::ranges::any_of(inside, [&](const Phrase& phrase) {
            return phrase.is_table() || (phrase.is_prose() && sticks_out(phrase, box));
        })) {
        return;
    }
    std::ranges::move(phrases_in(box, labels), std::back_inserter(inside));
    std::vector<Row> rows = rows_of(std::move(inside));
    Table table = table_of(rows, tables.ruling.of_table(box), tables.vocabulary);
    if (table.longest_cell > max_cell_lines || !tables.is_plausible(table, rows, Evidence::rules)) {
        return;
    }
    const auto is_taken = [&](const Phrase& phrase) { return box.holds_centre_of(phrase.box); };
    Phrase place = tables.add(std::move(table), rows);
    place.order = std::ranges::min(phrases_in(box, phrases), {}, &Phrase::order).order;
    std::erase_if(phrases, is_taken);
    std::erase_if(labels, is_taken);
    phrases.push_back(std::move(place));
}

enum class Slab : std::uint8_t { cells, unclear, text };

/// What lies between two rules.
Slab judge(const Box& box, std::span<const Phrase> phrases) {
    const std::vector<Row> rows = rows_of(phrases_in(box, phrases));
    std::size_t split = 0;
    std::size_t prose = 0;
    float bottom = box.top;
    for (const Row& row : rows) {
        const bool is_wide =
            row.phrases.size() == 1 && row.phrases.front().is_prose() && row.box.width() > 0.8F * box.width();
        if (row.is_table() || is_captioned(row) || row.box.top - bottom > 4 * row.size ||
            (is_wide && rows.size() == 1 && row.phrases.front().words.size() > 12)) {
            return Slab::text;
        }
        bottom = row.box.bottom;
        split += row.phrases.size() > 1 ? 1 : 0;
        prose += is_wide || (row.phrases.size() > 1 && std::ranges::all_of(row.phrases, &Phrase::is_prose))
                     ? 1
                     : 0;
    }
    if (box.bottom - bottom > 40 || (prose > 1 && 4 * prose > rows.size())) {
        return Slab::text;
    }
    if (3 * split >= rows.size() && split > 0) {
        return Slab::cells;
    }
    // An empty row, or one with only a label. More room than that lies between two tables.
    const float room =
        rows.empty() ? 16 : 2.6F * rows.front().size + rows.back().baseline - rows.front().baseline;
    return rows.size() <= 2 && box.height() < room ? Slab::unclear : Slab::text;
}

/// Runs of level rules of one length with cells between them.
std::vector<Box> stacks_of(const Rules& rules, std::span<const Phrase> phrases) {
    constexpr float min_length = 60;
    constexpr float slack = 6;
    std::vector<Box> stacks;
    std::vector<bool> is_used(rules.across.size());
    for (std::size_t i = 0; i < rules.across.size(); ++i) {
        const Rule& top = rules.across[i];
        Box slab{.left = top.from, .top = top.at, .right = top.to, .bottom = top.at};
        Box stack = slab;
        for (std::size_t j = i + 1; j < rules.across.size() && !is_used[i] && slab.width() > min_length;
             ++j) {
            const Rule& rule = rules.across[j];
            if (std::abs(rule.from - top.from) > slack || std::abs(rule.to - top.to) > slack) {
                continue;
            }
            slab.top = std::exchange(slab.bottom, rule.at);
            const Slab kind = judge(slab, phrases);
            if (kind == Slab::text) {
                break;
            }
            stack.bottom = kind == Slab::cells ? rule.at : stack.bottom;
            is_used[j] = true;
        }
        if (stack.height() > 0) {
            stacks.push_back(stack);
        }
    }
    return stacks;
}

}  // namespace

void take_ruled_tables(std::vector<Phrase>& phrases, std::vector<Phrase>& labels, Tables& tables) {
    const auto try_each = [&](std::span<const Box> boxes) {
        for (const Box& box : boxes.last(std::min(boxes.size(), max_candidates))) {
            try_table(box, phrases, labels, tables);
        }
    };
    try_each(lattices_of(tables.ruling.lines));
    try_each(stacks_of(tables.ruling.lines, phrases));
    try_each(lattices_of(tables.ruling.shading));
}

}  // namespace recount::pdf
