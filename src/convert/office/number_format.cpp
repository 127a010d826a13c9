#include "convert/office/number_format.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/time.hpp"

namespace recount::office {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t max_code_bytes = 255;
constexpr std::int64_t day_seconds = 86'400;
constexpr double last_day = 2'958'465;  // 31 December 9999.

/// The format for positive numbers. `codes` has a space wherever `shown` has literal text.
struct Section {
    std::string shown;
    std::string codes;
    bool is_elapsed = false;
    bool is_conditional = false;

    void add_text(std::string_view text) {
        shown += text;
        codes.append(text.size(), ' ');
    }

    /// A colour, a condition, a currency as in "[$€-407]", or elapsed time as in "[h]".
    void add_bracket(std::string_view inside) {
        if (inside.starts_with('$')) {
            add_text(inside.substr(1, inside.find('-') - 1));
        }
        is_elapsed = is_elapsed || (!inside.empty() && inside.find_first_not_of("hHmMsS") == npos);
        is_conditional = is_conditional || inside.find_first_of("<>=") == 0;
    }
};

Section first_section(std::string_view code) {
    Section section;
    for (std::size_t at = 0; at < code.size() && code[at] != ';';) {
        const std::size_t start = at;
        const char32_t c = next_code_point(code, at);
        if (c == '"' || c == '[') {
            const std::string_view inside = code.substr(at, code.find(c == '"' ? '"' : ']', at) - at);
            c == '"' ? section.add_text(inside) : section.add_bracket(inside);
            at += inside.size() + 1;
        } else if ((c == '\\' || c == '_' || c == '*') && at < code.size()) {
            (void)next_code_point(code, at);
            section.add_text(c == '\\' ? code.substr(start + 1, at - start - 1) : "");  // Else it is padding.
        } else {
            section.shown += code.substr(start, at - start);
            section.codes += ascii_lower(code.substr(start, at - start));
        }
    }
    return section;
}

std::string_view built_in(int id) {
    static const std::map<int, std::string_view> codes{
        {1, "0"},     {2, "0.00"},     {3, "0"},          {4, "0.00"},   {5, "0"},        {6, "0"},
        {7, "0.00"},  {8, "0.00"},     {9, "0%"},         {10, "0.00%"}, {18, "h:mm"},    {19, "h:mm:ss"},
        {20, "h:mm"}, {21, "h:mm:ss"}, {22, "d h:mm"},    {32, "h:mm"},  {33, "h:mm:ss"}, {37, "0"},
        {38, "0"},    {39, "0.00"},    {40, "0.00"},      {41, "0"},     {42, "0"},       {43, "0.00"},
        {44, "0.00"}, {45, "mm:ss"},   {46, "[h]:mm:ss"}, {47, "mm:ss"}};
    if (const auto found = codes.find(id); found != codes.end()) {
        return found->second;
    }
    const bool is_date = (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    return is_date ? "d" : "";
}

/// With the 15 digits that Excel keeps, so that 0.1 + 0.2 is 0.3.
std::string show_general(double value) {
    return fmt::format("{:.15g}", value == 0 ? 0.0 : value);
}

std::string show_clock(std::int64_t seconds, bool has_seconds) {
    const std::string clock = fmt::format("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
    return has_seconds ? fmt::format("{}:{:02}", clock, seconds % 60) : clock;
}

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
    const Section section = first_section(utf8_prefix(code, max_code_bytes));
    const std::string_view codes = section.codes;
    const std::size_t first = codes.find_first_of("0#?");
    if (codes.contains("general") || codes.contains("standard")) {
        return;
    }
    has_seconds_ = codes.contains('s');
    has_time_ = has_seconds_ || codes.contains('h');
    has_date_ = codes.find_first_of(has_time_ ? "dy" : "dym") != npos;
    if (section.is_elapsed) {
        kind_ = Kind::duration;
    } else if (has_date_ || has_time_) {
        kind_ = Kind::moment;
    } else if (first != npos && !section.is_conditional && codes.find_first_of("e/") == npos) {
        const std::size_t start = first > 0 && codes[first - 1] == '.' ? first - 1 : first;
        std::size_t end = codes.find_last_of("0#?") + 1;
        read_digits(std::string_view(section.shown).substr(start, end - start));
        for (; end < codes.size() && codes[end] == ','; ++end) {
            scale_ /= 1000;
        }
        scale_ *= codes.contains('%') ? 100 : 1;
        prefix_ = section.shown.substr(0, start);
        suffix_ = section.shown.substr(end);
        kind_ = Kind::fixed;
    }
}

void NumberFormat::read_digits(std::string_view pattern) {
    const std::size_t point = std::min(pattern.find('.'), pattern.size());
    whole_ = replace_all(pattern.substr(0, point), ",", "");
    for (const char c : pattern.substr(point)) {
        min_decimals_ += c == '0' ? 1 : 0;
        max_decimals_ += c == '0' || c == '#' || c == '?' ? 1 : 0;
    }
}

std::string NumberFormat::show(double value, bool counts_from_1904) const {
    if (kind_ == Kind::fixed && std::abs(value) < 1e15) {
        return show_fixed(value);
    }
    if (kind_ == Kind::duration && std::abs(value) <= last_day) {
        return (value < 0 ? "-" : "") + show_clock(std::llround(std::abs(value) * day_seconds), has_seconds_);
    }
    if (kind_ == Kind::moment && value >= 0 && value <= last_day - (counts_from_1904 ? 1462 : 0)) {
        return show_moment(value, counts_from_1904);
    }
    return show_general(value);
}

std::string NumberFormat::show_fixed(double value) const {
    // Excel rounds a half up, even where the nearest binary number lies just below it, as 1.005 does.
    const std::string digits = fmt::format("{:.{}f}", std::abs(value * scale_) * (1 + 4e-16), max_decimals_);
    const std::size_t point = std::min(digits.find('.'), digits.size());
    const std::size_t kept = std::max(digits.find_last_not_of('0') + 1, point + 1 + min_decimals_);
    const std::string_view decimals = std::string_view(digits).substr(point, kept - point);

    std::string whole;
    std::size_t left = point;
    for (const char place : std::string(whole_.rbegin(), whole_.rend())) {
        const bool is_place = place == '0' || place == '#' || place == '?';
        if (is_place && left > 0) {
            whole += digits[--left];
        } else if (!is_place || place == '0') {
            whole += place;
        }
    }
    std::ranges::reverse(whole);
    const bool is_negative = value < 0 && digits.find_first_not_of("0.") != npos;
    return fmt::format("{}{}{}{}{}{}", is_negative ? "-" : "", prefix_, digits.substr(0, left), whole,
                       decimals == "." ? "" : decimals, suffix_);
}

std::string NumberFormat::show_moment(double days, bool counts_from_1904) const {
    const std::int64_t seconds = std::llround(days * day_seconds);
    std::string clock = show_clock(seconds % day_seconds, has_seconds_);
    if (!has_date_ || (days < 1 && has_time_)) {
        return clock;
    }
    // The count from 1900 has a 29 February that the year had not.
    const std::int64_t unix_day = counts_from_1904 ? 24'107 : days < 61 ? 25'568 : 25'569;
    const std::string date = to_iso_date({.unix_ms = (seconds - (unix_day * day_seconds)) * 1000});
    return has_time_ ? date + " " + clock : date;
}

void CellFormats::add_style(int id) {
    if (!formats_.contains(id)) {
        define(id, built_in(id));
    }
    styles_.push_back(&formats_.at(id));
}

std::string CellFormats::show(double value, std::size_t style) const {
    return style < styles_.size() ? styles_[style]->show(value, counts_from_1904_) : show_general(value);
}

std::string show_iso_time(std::string_view text) {
    constexpr std::size_t date_size = 10;
    if (text.size() <= date_size || text[date_size] != 'T') {
        return std::string(text);
    }
    std::string_view clock = text.substr(date_size + 1, 8);
    clock.remove_suffix(clock.size() == 8 && clock.ends_with(":00") ? 3 : 0);
    return fmt::format("{}{}{}", text.substr(0, date_size), clock == "00:00" ? "" : " ",
                       clock == "00:00" ? "" : clock);
}

}  // namespace recount::office
