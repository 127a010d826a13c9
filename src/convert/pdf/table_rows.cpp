#include <algorithm>

#include "convert/pdf/characters.hpp"
#include "convert/pdf/table.hpp"

namespace recount::pdf {
namespace {

using Lines = std::span<const TableLine>;

/// The lines between two rules.
struct Band {
    Lines lines;
    std::optional<float> rule_above;
};

/// An underline is no wider than its text.
bool is_underline(const Rule& rule, const TableLine& line) {
    return rule.at < line.box.bottom + 1 && std::ranges::any_of(
                                                line.entries,
                                                [&](const Entry& entry) {
                                                    return rule.from > entry.text.box.left - 1.5F &&
                                                           rule.to < entry.text.box.right + 1.5F;
                                                });
}

std::vector<Band> bands_of(Lines lines, const Rules& rules) {
    std::vector<Band> bands{{.lines = lines.first(1)}};
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const auto first = std::ranges::upper_bound(rules.across, lines[i - 1].box.middle(), {}, &Rule::at);
        const auto last =
            std::ranges::upper_bound(first, rules.across.end(), lines[i].box.middle(), {}, &Rule::at);
        const auto rule =
            std::find_if(first, last, [&](const Rule& r) { return !is_underline(r, lines[i - 1]); });
        if (rule != last) {
            bands.push_back({.lines = lines.subspan(i, 1), .rule_above = rule->at});
        } else {
            bands.back().lines = {bands.back().lines.data(), bands.back().lines.size() + 1};
        }
    }
    return bands;
}

bool has_label(const TableLine& line) {
    return line.entries.front().first == 0;
}

bool has_figure(const TableLine& line) {
    return std::ranges::any_of(line.entries,
                               [](const Entry& entry) { return entry.first > 0 && entry.is_figure; });
}

bool is_record(const TableLine& line) {
    return has_label(line) && has_figure(line);
}

bool is_label_only(const TableLine& line) {
    return has_label(line) && line.entries.size() == 1;
}

bool has_span(const TableLine& line) {
    return std::ranges::any_of(
        line.entries, [](const Entry& entry) { return entry.first > 0 && entry.last > entry.first; });
}

bool reads_on(const Entry& entry) {
    const char32_t first = first_character(entry.text.words.front().text);
    return is_lower_case(first) || (first == '(' && !entry.is_figure);
}

bool figures_collide(Lines row, const TableLine& line) {
    const auto is_taken = [&](const Entry& entry) {
        return entry.is_figure && std::ranges::any_of(row, [&](const TableLine& above) {
                   return std::ranges::any_of(above.entries, [&](const Entry& other) {
                       return other.first == entry.first && other.text.words.size() <= 2;
                   });
               });
    };
    return std::ranges::any_of(line.entries, is_taken);
}

/// Whether a sentence in one of the cells above goes on in the line.
bool goes_on(const TableLine& above, const TableLine& line) {
    return std::ranges::any_of(above.entries, [&](const Entry& start) {
        const auto rest = std::ranges::find(line.entries, start.first, &Entry::first);
        return start.text.is_prose() && start.first > 0 && rest != line.entries.end() && reads_on(*rest) &&
               !ends_sentence(start.text.words.back().text) && !has_figure(line);
    });
}

/// Whether the line holds the wrapped ends of the row's cells. `pitch` is the usual one between rows.
bool continues(Lines row, const TableLine& line, float pitch) {
    constexpr std::size_t max_lines = 40;
    const TableLine& last = row.back();
    const float step = line.baseline - last.baseline;
    if (row.size() >= max_lines || figures_collide(row, line)) {
        return false;
    }
    if (step < 0.8F * std::min(line.size, last.size) || step < 0.8F * pitch) {
        return true;
    }
    if (step > 1.7F * line.size) {
        return false;
    }
    if (!has_label(line)) {
        return !has_figure(line) && (line.entries.size() <= 2 || std::ranges::any_of(line.entries, reads_on));
    }
    if (goes_on(last, line) && std::ranges::any_of(row.front().entries, [](const Entry& e) {
            return e.first > 0 && !reads_on(e);
        })) {
        return true;
    }
    // A label wraps, and its figures stand on its first line or on its last.
    const Word& end = last.entries.front().text.words.back();
    const bool is_label_alone = last.entries.size() == 1 && row.size() < 3 && row.front().entries.size() == 1;
    return (reads_on(line.entries.front()) || is_broken(end.text) || end.text.ends_with(',')) &&
           !end.text.ends_with(':') && (line.entries.size() == 1 ? has_label(last) : is_label_alone);
}

/// The distance between lines that each start a row for sure.
float row_pitch(Lines lines) {
    std::vector<float> steps;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        if (has_label(lines[i]) && lines[i].entries.size() > 1) {
            steps.push_back(lines[i].baseline - lines[i - 1].baseline);
        }
    }
    return median(steps);
}

/// Whether rules have left several rows together.
bool holds_rows(const Band& band, std::size_t band_count, std::size_t line_count) {
    const auto has_figures = [](const TableLine& line) {
        const bool is_aside = line.entries.back().text.words.front().text.starts_with('(');
        return is_record(line) ||
               (std::ranges::count(line.entries, true, &Entry::is_figure) >= 2 && !is_aside);
    };
    const auto is_full = [](const TableLine& line) { return has_label(line) && line.entries.size() > 1; };
    const auto is_fresh = [&](const TableLine& line) {
        return is_full(line) && std::ranges::none_of(line.entries, reads_on);
    };
    const bool is_most = band_count <= 3 && 2 * band.lines.size() > line_count;
    return std::ranges::count_if(band.lines, has_figures) >= 2 ||
           (is_most && std::ranges::count_if(band.lines, is_full) >= 2) ||
           (band.lines.size() >= 3 && 2 * band_count < line_count &&
            std::ranges::all_of(band.lines, is_fresh));
}

constexpr std::size_t max_header_lines = 8;

/// The first band, and the next while a heading over several columns has their own headings below it.
std::size_t ruled_header_lines(std::span<const Band> bands) {
    std::size_t count = 0;
    for (std::size_t i = 0; i + 1 < bands.size(); ++i) {
        count += bands[i].lines.size();
        const Lines next = bands[i + 1].lines;
        if (std::ranges::none_of(bands[i].lines, has_span) || count + next.size() > max_header_lines ||
            std::ranges::all_of(next, is_label_only) ||
            std::ranges::count_if(next, is_record) > (i == 0 ? 1 : 0)) {
            break;
        }
    }
    return count;
}

std::size_t header_lines(Lines lines, std::span<const Band> bands) {
    const Lines top = bands.front().lines;
    if (bands.size() > 1 && top.size() <= max_header_lines && std::ranges::count_if(top, is_record) < 2) {
        return ruled_header_lines(bands);
    }
    // Without a rule, only figures below show that a further line is still a heading.
    const bool is_numeric = 3 * std::ranges::count_if(lines, is_record) > std::ssize(lines);
    std::size_t count = 1;
    while (is_numeric && count < std::min(max_header_lines, lines.size() - 1) &&
           (!is_label_only(lines[count]) || !has_label(lines[count + 1])) &&
           (!has_figure(lines[count]) || has_span(lines[count - 1]) ||
            (count == 1 && lines[0].entries.size() == 1))) {
        ++count;
    }
    return count;
}

}  // namespace

TableRows find_rows(const TableColumns& columns, const Rules& rules) {
    const Lines lines = columns.lines;
    const std::vector<Band> bands = bands_of(lines, rules);
    const std::size_t header = header_lines(lines, bands);
    const float pitch = row_pitch(lines.subspan(header));
    TableRows rows;
    for (const Band& band : bands) {
        const bool is_split = bands.size() == 1 || holds_rows(band, bands.size(), lines.size());
        for (std::size_t i = 0, start = 0; i < band.lines.size(); ++i) {
            const std::size_t index = rows.of_line.size();
            // The lines of a header that rules do not box in are joined column by column later.
            const bool is_new = i == 0 || index == header ||
                                (index < header ? !columns.are_ruled
                                                : is_split && !continues(band.lines.subspan(start, i - start),
                                                                         band.lines[i], pitch));
            if (is_new) {
                start = i;
                rows.rule_above.push_back(i == 0 && !is_split ? band.rule_above : std::nullopt);
            }
            rows.of_line.push_back(rows.rule_above.size() - 1);
        }
    }
    rows.header_count = rows.of_line[header - 1] + 1;
    return rows;
}

}  // namespace recount::pdf
