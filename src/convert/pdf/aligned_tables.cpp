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
    const std::string& word = phrase.words.front().text;
    return phrase.words.size() == 1 && (is_bullet(word) || is_enumerator(word));
}

/// The gaps between the row's cells. The one after a list's marker is none.
std::vector<Gap> gaps_of(const Row& row) {
    std::vector<Gap> gaps;
    for (std::size_t i = 1; i < row.phrases.size(); ++i) {
        if (i > 1 || !is_marker(row.phrases.front())) {
            gaps.push_back({.left = row.phrases[i - 1].box.right, .right = row.phrases[i].box.left});
        }
    }
    return gaps;
}

/// What the row leaves of each channel of white space, if that is still a channel.
std::vector<Gap> narrow(std::span<const Gap> channels, const Row& row) {
    std::vector<Gap> kept;
    for (const Gap& channel : channels) {
        float left = channel.left;
        const auto keep = [&](float right) {
            if (right - left > 0.5F * row.size) {
                kept.push_back({.left = left, .right = right});
            }
        };
        auto phrase = std::ranges::partition_point(
            row.phrases, [&](const Phrase& p) { return p.box.left < channel.left; });
        left = phrase == row.phrases.begin() ? left : std::max(left, std::prev(phrase)->box.right);
        for (; phrase != row.phrases.end() && phrase->box.left < channel.right; ++phrase) {
            keep(phrase->box.left);
            left = std::max(left, phrase->box.right);
        }
        keep(channel.right);
    }
    return kept;
}

/// The end of the rows from `first` on that share channels.
std::size_t run_end(std::span<const Row> rows, std::size_t first) {
    std::vector<Gap> channels = gaps_of(rows[first]);
    std::size_t end = first + 1;
    std::size_t lone_rows = 0;
    for (std::size_t i = first + 1; i < rows.size() && !channels.empty() && lone_rows < 8; ++i) {
        const Row& row = rows[i];
        const float gap = row.box.top - rows[i - 1].box.bottom;
        std::vector<Gap> kept = narrow(channels, row);
        const bool is_split = !gaps_of(row).empty();
        if (row.is_table() || gap > 2.4F * row.size || kept.empty() ||
            (!is_split && (2 * kept.size() <= channels.size() || row.size > 1.2F * rows[first].size)) ||
            is_caption(text_of(row.phrases.front()))) {
            break;
        }
        // A new header after a wide gap starts the next table.
        if (end - first >= 3 && gap > 0.9F * row.size &&
            text_of(row.phrases.front()) == text_of(rows[first].phrases.front())) {
            break;
        }
        lone_rows = is_split ? 0 : lone_rows + 1;
        const bool is_wrapped = end == i && gap < 0.5F * row.size && row.box.left > channels.front().left;
        end = is_split || is_wrapped ? i + 1 : end;
        if (is_split) {
            channels = std::move(kept);
        }
    }
    return end;
}

/// Formulas and program text line up too.
bool is_notation(std::span<const Row> rows, const Table& table) {
    std::size_t words = 0;
    std::size_t symbols = 0;
    std::size_t typed = 0;
    for (const Row& row : rows) {
        for (const Phrase& phrase : row.phrases) {
            for (const Word& word : phrase.words) {
                const char32_t first = first_character(word.text);
                const bool is_variable = (word.style & wire::italic) != 0 && count_letters(word.text) <= 2 &&
                                         !is_figure(word.text);
                ++words;
                symbols += is_variable || word.text.contains('=') ||
                                   (first >= 0x2190 && first <= 0x22FF && first != 0x2212)
                               ? 1
                               : 0;
                typed += (word.style & wire::monospace) != 0 ? 1 : 0;
            }
        }
    }
    return 4 * symbols > words || (10 * typed > 9 * words && 5 * table.figures < 2 * table.cells);
}

bool is_convincing(std::span<const Row> rows, const Table& table) {
    const bool is_numeric = table.columns >= 3 && 3 * table.figures >= table.cells;
    const auto is_running = [](const Row& row) {
        return row.phrases.size() > 1 && std::ranges::all_of(row.phrases, &Phrase::is_prose);
    };
    return table.columns >= 2 && table.full_rows >= (is_numeric ? 2 : 3) &&
           2 * table.full_rows > table.rows && 5 * table.cells >= 2 * table.rows * table.columns &&
           2 * std::ranges::count_if(rows, is_running) < std::ssize(rows) && !is_notation(rows, table);
}

/// A heading over several columns has no gaps of its own.
bool heads(const Row& row, const Row& first) {
    return !row.is_table() && first.box.top - row.box.bottom < 0.7F * row.size &&
           row.box.left > first.phrases.front().box.right && row.box.right < first.box.right + 2 * row.size &&
           row.size < 1.15F * first.size && std::ranges::none_of(row.phrases, &Phrase::is_prose) &&
           !is_caption(text_of(row.phrases));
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
        const bool has_heading = !kept.empty() && heads(kept.back(), rows[i]);
        std::vector<Row> run(kept.end() - (has_heading ? 1 : 0), kept.end());
        run.insert(run.end(), rows.begin() + i, rows.begin() + end);
        Box box = run.front().box;
        std::ranges::for_each(run, [&](const Row& row) { box.include(row.box); });
        Table table = table_of(run, tables.ruling.of_table(box), tables.vocabulary);
        if (is_convincing(run, table)) {
            kept.resize(kept.size() - (has_heading ? 1 : 0));
            kept.push_back(rows_of({tables.add(std::move(table), run)}).front());
        } else {
            std::move(rows.begin() + i, rows.begin() + end, std::back_inserter(kept));
        }
        i = end;
    }
    rows = std::move(kept);
}

}  // namespace recount::pdf
