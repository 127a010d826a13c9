#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"
#include "convert/pdf/table.hpp"

namespace recount::pdf {
namespace {

bool has_rule_between(const Rules& rules, float left, float right, float y) {
    auto rule = std::ranges::upper_bound(rules.down, left, {}, &Rule::at);
    for (; rule != rules.down.end() && rule->at < right; ++rule) {
        if (rule->covers(y)) {
            return true;
        }
    }
    return false;
}

/// Such as "1,200" or "0.5", which no further group of digits can follow.
bool is_whole_figure(std::string_view word) {
    return is_figure(word) && is_digit(word.back()) && word.find_first_of(".,") != std::string_view::npos;
}

bool starts_cell(const Word& last, const Word& word, const Rules& rules) {
    if (has_rule_between(rules, last.box.centre(), word.box.centre(), word.box.middle())) {
        return true;
    }
    const float gap = (word.box.left - last.box.right) / std::max(word.size, last.size);
    // Accounts put the sign at the cell's left edge, and the amount at its right.
    if ((is_currency_sign(last.text) && is_figure(word.text)) ||
        (word.text == "%" && is_figure(last.text) && count_letters(last.text) == 0 && gap < 1.5F) ||
        (last.text == "•" && word.text != "•" && gap < 2.5F)) {
        return false;
    }
    if (gap > 0.75F || (gap > 0.4F && is_figure(last.text) && word.text == "$")) {
        return true;
    }
    return is_figure(last.text) && is_figure(word.text) && !word.text.starts_with('(') &&
           (gap > 0.45F || (is_whole_figure(last.text) && is_whole_figure(word.text)));
}

/// Without the dots that lead the eye from a label to its number.
std::vector<Word> words_of(const Row& row) {
    std::vector<Word> words;
    for (const Phrase& phrase : row.phrases) {
        const bool is_dotted = std::ranges::count(phrase.words, ".", &Word::text) >= 3;
        for (Word word : phrase.words) {
            const std::size_t kept = word.text.find_last_not_of('.') + 1;
            if (word.text.size() - kept >= 4 || (is_dotted && kept == 0)) {
                word.box.right = word.box.left + word.box.width() * kept / word.text.size();
                word.text.resize(kept);
            }
            if (!word.text.empty()) {
                words.push_back(std::move(word));
            }
        }
    }
    return words;
}

TableLine line_of(const Row& row, const Rules& rules) {
    TableLine line{.box = row.box, .baseline = row.baseline, .size = row.size};
    std::vector<Word> cell;
    const auto close = [&] {
        Entry entry{.text = Phrase::of(std::exchange(cell, {}))};
        entry.is_figure = entry.text.words.size() <= 4 && is_figure(text_of(entry.text));
        line.entries.push_back(std::move(entry));
    };
    for (Word& word : words_of(row)) {
        if (!cell.empty() && starts_cell(cell.back(), word, rules)) {
            close();
        }
        cell.push_back(std::move(word));
    }
    if (!cell.empty()) {
        close();
    }
    return line;
}

/// The places between `left` and `right` that few entries cross, compared with the columns on both sides.
std::vector<float> valleys(std::span<const TableLine> lines, float left, float right) {
    std::vector<std::pair<float, int>> steps;
    for (const TableLine& line : lines) {
        for (const Entry& entry : line.entries) {
            // An entry alone in its line may be a title across the columns.
            if (line.entries.size() > 1 && entry.text.box.left > left - 2 &&
                entry.text.box.right < right + 2) {
                steps.emplace_back(entry.text.box.left, 1);
                steps.emplace_back(entry.text.box.right, -1);
            }
        }
    }
    std::ranges::sort(steps);
    std::vector<float> found;
    int depth = 0;
    int peak = 0;
    int low = 0;
    float low_at = 0;
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        depth += steps[i].second;
        if (low < peak && depth > low && low * 2.4F <= std::min(peak, depth)) {
            found.push_back(low_at);
            peak = low = depth;
        } else if (depth >= peak) {
            peak = low = depth;
        } else if (depth < low) {
            low = depth;
            low_at = (steps[i].first + steps[i + 1].first) / 2;
        }
    }
    return found;
}

struct Support {
    std::size_t both = 0;  ///< Lines with an entry on each side of an edge.
    std::size_t any = 0;
};

Support support_of(std::span<const TableLine> lines, float left, float edge, float right) {
    Support support;
    for (const TableLine& line : lines) {
        const auto has_entry = [&](float from, float to) {
            const auto entry = std::ranges::lower_bound(line.entries, from, {},
                                                        [](const Entry& e) { return e.text.box.left + 2; });
            return entry != line.entries.end() && entry->text.box.right < to + 2;
        };
        const bool before = has_entry(left, edge);
        const bool after = has_entry(edge, right);
        support.both += before && after ? 1 : 0;
        support.any += before || after ? 1 : 0;
    }
    return support;
}

/// Between two upright rules it takes most of the lines to show a further column.
void add_aligned_edges(TableColumns& columns, float left, float right) {
    const std::vector<float> found = valleys(columns.lines, left, right);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const Support support =
            support_of(columns.lines, left, found[i], i + 1 < found.size() ? found[i + 1] : right);
        if (columns.are_ruled ? support.both >= 3 && 2 * support.both > support.any : support.both > 0) {
            columns.edges.push_back(left = found[i]);
        }
    }
}

std::size_t column_at(const TableColumns& columns, float x) {
    return std::ranges::lower_bound(columns.edges, x) - columns.edges.begin();
}

/// Widens a heading to the columns that its rules give it: upright ones, or a short one beneath it.
void widen(Entry& entry, const TableLine& line, const TableColumns& columns, const Rules& rules) {
    const Box& box = entry.text.box;
    const auto is_alone_in = [&](float left, float right) {
        return std::ranges::count_if(line.entries, [&](const Entry& other) {
                   return other.text.box.right > left && other.text.box.left < right;
               }) == 1;
    };
    float left = -1e9F;
    float right = 1e9F;
    for (const Rule& rule : rules.down) {
        if (rule.covers(box.middle())) {
            left = rule.at < box.centre() ? rule.at : left;
            right = rule.at > box.centre() ? std::min(right, rule.at) : right;
        }
    }
    auto rule = std::ranges::upper_bound(rules.across, entry.text.baseline, {}, &Rule::at);
    for (; !columns.are_ruled && rule != rules.across.end() && rule->at < box.bottom + line.size; ++rule) {
        if (rule->covers(box.centre()) && column_at(columns, rule->from + 3) > 0) {
            left = rule->from;
            right = rule->to;
        }
    }
    if (left > -1e9F && is_alone_in(left, right)) {
        entry.first = std::min(entry.first, column_at(columns, left + line.size / 2));
        entry.last = std::max(entry.last, column_at(columns, right - line.size / 2));
    }
}

void place_entries(TableColumns& columns, const Rules& rules) {
    constexpr std::size_t header_lines = 6;
    for (std::size_t i = 0; i < columns.lines.size(); ++i) {
        TableLine& line = columns.lines[i];
        std::size_t next_free = 0;
        for (Entry& entry : line.entries) {
            const Box& box = entry.text.box;
            const float overhang = std::min(box.width() / 3, line.size / 2);
            entry.last = column_at(columns, box.right - overhang);
            entry.first = std::min(std::max(next_free, column_at(columns, box.left + overhang)), entry.last);
            if (i < header_lines) {
                widen(entry, line, columns, rules);
            }
            next_free = entry.last + 1;
        }
    }
}

}  // namespace

TableColumns find_columns(std::span<const Row> rows, Rules& rules) {
    TableColumns columns;
    Box box = rows.front().box;
    for (const Row& row : rows) {
        box.include(row.box);
        if (is_typed_rule(text_of(row.phrases))) {
            rules.across.push_back({.at = row.box.middle(), .from = row.box.left, .to = row.box.right});
        } else if (TableLine line = line_of(row, rules); !line.entries.empty()) {
            columns.lines.push_back(std::move(line));
        }
    }
    std::ranges::sort(rules.across, {}, &Rule::at);
    std::vector<float> ruled;
    for (const Rule& rule : rules.down) {
        if (rule.at > (ruled.empty() ? box.left : ruled.back()) + 4 && rule.at < box.right - 2) {
            ruled.push_back(rule.at);
        }
    }
    columns.are_ruled = !ruled.empty();
    float left = box.left;
    for (const float edge : ruled) {
        add_aligned_edges(columns, std::exchange(left, edge), edge);
        columns.edges.push_back(edge);
    }
    add_aligned_edges(columns, left, box.right);
    place_entries(columns, rules);
    return columns;
}

}  // namespace recount::pdf
