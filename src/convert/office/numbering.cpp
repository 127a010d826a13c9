#include "convert/office/numbering.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount::office {
namespace {

constexpr std::size_t max_pattern_bytes = 80;

std::string roman(int count) {
    constexpr auto values = std::to_array({1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1});
    constexpr auto signs =
        std::to_array({"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"});
    std::string numeral;
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (; count >= values[i]; count -= values[i]) {
            numeral += signs[i];
        }
    }
    return numeral;
}

std::string numeral(int count, char numerals) {
    if ((numerals == 'a' || numerals == 'A') && count > 0 && count <= 26 * 10) {
        std::string letters(static_cast<std::size_t>(count + 25) / 26,
                            static_cast<char>(numerals + ((count - 1) % 26)));
        return letters;
    }
    if ((numerals == 'i' || numerals == 'I') && count > 0 && count < 4000) {
        return numerals == 'I' ? roman(count) : ascii_lower(roman(count));
    }
    return fmt::format("{:0{}}", count, numerals == '0' ? 2 : 1);
}

}  // namespace

std::string ListCounter::next(const ListLevels& levels, int level) {
    const ListLevel& own = levels.at(level);
    for (int above = 0; above < level; ++above) {
        counts_[above] = std::max(counts_[above].value_or(levels[above].start), 0);
    }
    counts_[level] = counts_[level].value_or(own.start - 1) + 1;
    std::fill(counts_.begin() + level + 1, counts_.end(), std::nullopt);

    const std::string_view pattern = utf8_prefix(own.pattern, max_pattern_bytes);
    std::string label;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == '%' && at + 1 < pattern.size() && pattern[at + 1] >= '1' &&
            pattern[at + 1] <= '9') {
            const int shown = pattern[++at] - '1';
            label += numeral(counts_[shown].value_or(levels[shown].start),
                             own.is_all_decimal ? '1' : levels[shown].numerals);
        } else {
            label += pattern[at];
        }
    }
    return one_line(label);
}

}  // namespace recount::office
