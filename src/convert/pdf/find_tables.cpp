#include "convert/pdf/find_tables.hpp"

#include <algorithm>

#include "convert/pdf/characters.hpp"

namespace recount::pdf {
namespace {

bool is_symbol(const Word& word) {
    const char32_t first = first_character(word.text);
    const bool is_variable =
        (word.style & wire::italic) != 0 && count_letters(word.text) <= 2 && !is_figure(word.text);
    return is_variable || word.text.contains('=') || (first >= 0x2190 && first <= 0x22FF && first != 0x2212);
}

bool is_typed(const Word& word) {
    return (word.style & wire::monospace) != 0;
}

bool ends_in_comma(const Word& word) {
    return word.text.ends_with(',');
}

float share_of_words(std::span<const Row> rows, bool (*matches)(const Word&)) {
    std::size_t all = 0;
    std::size_t matching = 0;
    for (const Row& row : rows) {
        for (const Phrase& phrase : row.phrases) {
            all += phrase.words.size();
            matching += std::ranges::count_if(phrase.words, matches);
        }
    }
    return static_cast<float>(matching) / static_cast<float>(all);
}

bool has_curves(const Box& box, const Ruling& ruling) {
    // One as large as the table is its rounded frame.
    return std::ranges::any_of(ruling.drawings, [&](const Box& drawing) {
        return box.holds_centre_of(drawing) && drawing.width() > 0.15F * box.width() &&
               drawing.height() > 5 && drawing.width() * drawing.height() < 0.8F * box.width() * box.height();
    });
}

}  // namespace

Box bounds_of(std::span<const Row> rows) {
    Box box = rows.front().box;
    for (const Row& row : rows) {
        box.include(row.box);
    }
    return box;
}

bool Tables::is_plausible(const Table& table, std::span<const Row> rows, Evidence evidence) const {
    if (table.columns < 2 || table.full_rows < 2) {
        return false;
    }
    const auto cells = static_cast<float>(table.cells);
    const float filled = cells / static_cast<float>(table.rows * table.columns);
    const float figures = static_cast<float>(table.figures) / cells;
    const bool is_formula = share_of_words(rows, is_symbol) > 0.25F;
    const bool is_diagram = has_curves(bounds_of(rows), ruling);
    const bool is_listing = share_of_words(rows, is_typed) > 0.9F &&
                            (figures < 0.4F || share_of_words(rows, ends_in_comma) > 0.5F);
    if (evidence == Evidence::alignment) {
        return filled >= 0.4F && !is_formula && !is_listing && (!is_diagram || filled > 0.9F);
    }
    if (is_listing && ruling.of_table(bounds_of(rows)).within(bounds_of(rows)).down.empty()) {
        return false;  // Code is often set in a frame, or between two rules.
    }
    if (is_formula || is_diagram) {
        return filled > 0.8F;
    }
    // The numbers on a chart's bars are scattered over its grid.
    return filled >= 0.4F || (figures < 0.7F && (filled >= 0.25F || 2 * table.full_rows >= table.rows));
}

Phrase Tables::add(Table table, std::span<const Row> rows) {
    found.push_back(std::move(table));
    return {.box = bounds_of(rows),
            .baseline = rows.front().baseline,
            .size = rows.front().size,
            .order = rows.front().phrases.front().order,
            .table = static_cast<int>(found.size() - 1)};
}

}  // namespace recount::pdf
