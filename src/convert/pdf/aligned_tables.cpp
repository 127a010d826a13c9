#include <algorithm>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"
#include "convert/pdf/find_tables.hpp"

namespace recount::pdf {
namespace {

struct Gap {
    float left = 0;
    float right = 0;
};

bool is_marker(const Phrase& phrase) {
    if (phrase.words.size() != 1) {
        return false;
    }
    const std::string& word = phrase.words.front().text;
    return (is_bullet(word) || is_enumerator(word) ||
            (count_code_points(word) == 1 && gist(word).empty() && word != "#"));
}

/// What the row's cells cover. Leaders are gaps, and so is a typewriter's one space between figures.
std::vector<Box> cells_of(const Row& row) {
    std::vector<Box> cells;
    for (const Phrase& phrase : row.phrases) {
        const Word* last = nullptr;
        for (const Word& word : phrase.words) {
            if (word.text.size() > 3 && word.text.find_first_not_of('.') == std::string::npos) {
                last = nullptr;
                continue;
            }
            if (last == nullptr || (word.box.left - last->box.right > 0.5F * word.size &&
                                    is_figure(word.text) && is_figure(last->text))) {
                cells.push_back(word.box);
            }
            cells.back().include(word.box);
            last = &word;
        }
    }
    std::ranges::sort(cells, {}, &Box::left);
    return cells;
}

/// The gaps between the row's cells. The one after a list's marker is none.
std::vector<Gap> gaps_of(const Row& row) {
    const std::vector<Box> cells = cells_of(row);
    std::vector<Gap> gaps;
    for (std::size_t i = is_marker(row.phrases.front()) ? 2 : 1; i < cells.size(); ++i) {
        gaps.push_back({.left = cells[i - 1].right, .right = cells[i].left});
    }
    return gaps;
}

/// What the row leaves of each channel of white space, if that is still a channel.
std::vector<Gap> narrow(std::span<const Gap> channels, const Row& row) {
    const std::vector<Box> cells = cells_of(row);
    std::vector<Gap> kept;
    for (const Gap& channel : channels) {
        auto cell = std::ranges::lower_bound(cells, channel.left, {}, &Box::left);
        float left = cell == cells.begin() ? channel.left : std::max(channel.left, std::prev(cell)->right);
        const auto keep = [&](float right) {
            if (right - left > 0.5F * row.size) {
                kept.push_back({.left = left, .right = right});
            }
        };
        for (; cell != cells.end() && cell->left < channel.right; ++cell) {
            keep(cell->left);
            left = std::max(left, cell->right);
        }
        keep(channel.right);
    }
    return kept;
}

/// Whether the row is something else than a further row of the table.
bool interrupts(const Row& row, const Row& above, std::span<const Row> table) {
    const Row& first = table.front();
    if (row.is_table()) {
        return true;
    }
    const float gap = (row.box.top - above.box.bottom) / row.size;
    const std::string start = text_of(row.phrases.front());
    const bool is_next_header = table.size() > 2 && row.box.top - table.back().box.bottom > 0.9F * row.size &&
                                !is_figure(start) && start == text_of(first.phrases.front());
    return gap > 2.4F || is_caption(start) || is_next_header ||
           (row.phrases.size() == 1 && row.size > 1.2F * first.size);
}

/// Whether a row without gaps holds the end of a cell above.
bool is_wrapped(const Row& row, const Row& above, const Gap& first_channel) {
    const bool reads_on = is_lower_case(first_character(row.phrases.front().words.front().text)) ||
                          above.phrases.front().words.back().text.ends_with(',');
    return row.box.top - above.box.bottom < 0.5F * row.size &&
           (row.box.left > first_channel.left || (reads_on && row.box.right < first_channel.right));
}

/// The end of the rows from `first` on that share channels.
std::size_t run_end(std::span<const Row> rows, std::size_t first) {
    constexpr std::size_t max_rows_without_gaps = 8;
    std::vector<Gap> channels = gaps_of(rows[first]);
    std::size_t end = first + 1;
    for (std::size_t i = end; i < rows.size() && !channels.empty() && i - end < max_rows_without_gaps; ++i) {
        const Row& row = rows[i];
        if (is_typed_rule(text_of(row.phrases))) {
            continue;
        }
        std::vector<Gap> kept = narrow(channels, row);
        const bool is_split = !gaps_of(row).empty();
        if (interrupts(row, rows[i - 1], rows.subspan(first, end - first)) || kept.empty() ||
            (!is_split && 2 * kept.size() <= channels.size())) {
            break;
        }
        end = is_split || (end == i && is_wrapped(row, rows[i - 1], channels.front())) ? i + 1 : end;
        if (is_split) {
            channels = std::move(kept);
        }
    }
    return end;
}

bool is_convincing(std::span<const Row> rows, const Table& table) {
    const bool is_numeric = table.columns >= 3 && 3 * table.figures >= table.cells;
    const auto is_running = [](const Row& row) {
        return row.phrases.size() > 1 && std::ranges::all_of(row.phrases, &Phrase::is_prose);
    };
    return table.full_rows >= (is_numeric ? 2 : 3) && 2 * table.full_rows > table.rows &&
           2 * std::ranges::count_if(rows, is_running) < std::ssize(rows);
}

/// How many of the rows above belong to the table: a heading over several columns has no gaps of its own.
std::size_t count_headings(std::span<const Row> above, const Row& first) {
    constexpr std::size_t most = 3;
    std::size_t count = 0;
    for (float top = first.box.top; count < std::min(most, above.size()); ++count) {
        const Row& row = above[above.size() - 1 - count];
        const std::string text = text_of(row.phrases);
        if (row.is_table() || top - row.box.bottom > 0.8F * row.size ||
            row.box.left < first.phrases.front().box.right ||
            row.box.right > first.box.right + 2 * row.size || row.size > 1.15F * first.size ||
            is_caption(text) || text.ends_with('.')) {
            break;
        }
        top = row.box.top;
    }
    return count;
}

}  // namespace

void take_aligned_tables(std::vector<Row>& rows, Tables& tables) {
    std::vector<Row> kept;
    for (std::size_t i = 0; i < rows.size();) {
        const std::size_t end = run_end(rows, i);
        if (end - i < 2 || is_caption(text_of(rows[i].phrases))) {
            kept.push_back(std::move(rows[i++]));
            continue;
        }
        const std::size_t headings = count_headings(kept, rows[i]);
        std::vector<Row> run(kept.end() - headings, kept.end());
        run.insert(run.end(), rows.begin() + i, rows.begin() + end);
        Table table = table_of(run, tables.ruling.of_table(bounds_of(run)), tables.vocabulary);
        if (is_convincing(run, table) && tables.is_plausible(table, run, Evidence::alignment)) {
            kept.resize(kept.size() - headings);
            kept.push_back(rows_of({tables.add(std::move(table), run)}).front());
        } else {
            std::move(rows.begin() + i, rows.begin() + end, std::back_inserter(kept));
        }
        i = end;
    }
    rows = std::move(kept);
}

}  // namespace recount::pdf
