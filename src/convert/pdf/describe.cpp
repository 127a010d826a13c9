#include "convert/pdf/describe.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "convert/pdf/characters.hpp"

namespace recount::pdf {
namespace {

/// Programs fill in a file's name, or a template's, where the author gave no title.
bool is_sane(std::string_view title) {
    static constexpr auto stock = std::to_array<std::string_view>(
        {"untitled", "microsoft word", "microsoft powerpoint", "powerpoint presentation", "slide 1",
         "document1", "no title", "unknown", "(anonymous)", "about:blank"});
    const std::string lower = ascii_lower(title);
    const std::string extension = file_extension(title);
    const bool is_file_name =
        extension.size() >= 2 && extension.size() <= 4 && std::ranges::all_of(extension, is_ascii_letter);
    const bool is_code =
        !title.contains(' ') && (title.contains('_') || std::ranges::any_of(title, is_digit));
    return count_letters(title) >= 3 && title.size() <= 300 && !is_file_name && !is_code &&
           !title.contains('\\') &&
           std::ranges::none_of(stock, [&](std::string_view start) { return lower.starts_with(start); });
}

std::string largest_text(std::span<const Block> blocks, const BodyStyle& body) {
    std::string title;
    float largest = 1.3F * body.size;
    for (const Block& block : blocks.first(std::min<std::size_t>(blocks.size(), 8))) {
        if (block.lines.empty() || block.lines.size() > 4 || block.lines.front().text.size <= largest) {
            continue;
        }
        std::string text;
        for (const Block::Line& line : block.lines) {
            text += " " + text_of(line.text);
        }
        if (is_sane(text) && !is_caption(one_line(text))) {
            title = one_line(text);
            largest = block.lines.front().text.size;
        }
    }
    return title;
}

/// "D:20240305091240+01'00'", of which all after the day may be missing.
std::optional<Time> parse_date(std::string_view text, const Zone& zone) {
    text.remove_prefix(text.starts_with("D:") ? 2 : 0);
    const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789"));
    const auto number = [](std::string_view from, std::size_t start, std::size_t size) {
        return static_cast<int>(parse_integer(from.substr(std::min(start, from.size()), size)).value_or(0));
    };
    const std::string_view stamp = text.substr(0, digits);
    const std::string_view offset = text.substr(digits);
    const CivilTime civil{.year = number(stamp, 0, 4),
                          .month = number(stamp, 4, 2),
                          .day = number(stamp, 6, 2),
                          .hour = number(stamp, 8, 2),
                          .minute = number(stamp, 10, 2),
                          .second = number(stamp, 12, 2)};
    // Earlier years come from clocks that were never set.
    if (civil.year < 1990 || civil.year > 2100) {
        return std::nullopt;
    }
    const int minutes = number(offset, 1, 2) * 60 + number(offset, 4, 2);
    const bool has_offset = !offset.empty() && minutes >= 0 && minutes <= 14 * 60;
    return (has_offset ? Zone::fixed(offset.starts_with('-') ? -minutes : minutes) : zone).instant(civil);
}

}  // namespace

void describe(const Facts& facts, std::span<const Block> first_page, const BodyStyle& body, const Zone& zone,
              Description& description) {
    description.author = Role::other;
    description.title = is_sane(facts.title) ? facts.title : largest_text(first_page, body);
    if (const auto time = parse_date(facts.created, zone)) {
        description.time = time;
        description.time_source = TimeSource::metadata;
    }
    if (!facts.author.empty()) {
        description.metadata["author"] = {.values = {facts.author}};
    }
}

std::string name_pages(std::span<const int> numbers) {
    constexpr std::size_t max_ranges = 30;
    std::vector<std::string> ranges;
    std::size_t first = 0;
    for (std::size_t last = 0; first < numbers.size() && ranges.size() < max_ranges; first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) {
            ++last;
        }
        ranges.push_back(first == last ? fmt::format("{}", numbers[first])
                                       : fmt::format("{}-{}", numbers[first], numbers[last]));
    }
    const std::string more =
        first < numbers.size() ? fmt::format(" and {} more", numbers.size() - first) : "";
    return fmt::format("{} {}{}", numbers.size() == 1 ? "page" : "pages", join(ranges, ", "), more);
}

}  // namespace recount::pdf
