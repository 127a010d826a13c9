#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/time.hpp"

namespace recount {
namespace {

constexpr std::array<std::string_view, 12> months = {"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> weekdays = {"monday", "tuesday",  "wednesday", "thursday",
                                                      "friday", "saturday", "sunday"};
constexpr std::array<std::string_view, 7> fillers = {"t", "at", "of", "st", "nd", "rd", "th"};
/// The names that RFC 2822 defines, and the European ones that mail uses as well.
constexpr std::array<std::pair<std::string_view, int>, 14> zone_hours = {{
    {"z", 0},
    {"ut", 0},
    {"utc", 0},
    {"gmt", 0},
    {"est", -5},
    {"edt", -4},
    {"cst", -6},
    {"cdt", -5},
    {"mst", -7},
    {"mdt", -6},
    {"pst", -8},
    {"pdt", -7},
    {"cet", 1},
    {"cest", 2},
}};

int value_of(std::string_view digits) {
    return digits.size() > 8 ? -1 : static_cast<int>(parse_integer(digits).value_or(-1));
}

/// Collects the pieces of a date in whatever order they come, and then sees whether they mean one thing.
class DateReader {
public:
    explicit DateReader(std::string_view text) : rest_(text) {}

    std::optional<Time> read(const Zone& zone) {
        while (!rest_.empty()) {
            if (!read_piece()) {
                return std::nullopt;
            }
        }
        if (!settle_date()) {
            return std::nullopt;
        }
        return (offset_ ? Zone::fixed(*offset_) : zone).instant(civil_);
    }

private:
    std::string_view take_while(bool (*belongs)(char)) {
        const std::string_view run(rest_.begin(), std::ranges::find_if_not(rest_, belongs));
        rest_.remove_prefix(run.size());
        return run;
    }

    bool skip(std::string_view prefix) {
        const bool found = rest_.starts_with(prefix);
        rest_.remove_prefix(found ? prefix.size() : 0);
        return found;
    }

    bool read_piece() {
        if (is_digit(rest_.front())) {
            return read_number(take_while(is_digit));
        }
        if (is_ascii_letter(rest_.front())) {
            return read_word(ascii_lower(take_while(is_ascii_letter)));
        }
        if (has_clock_ && (rest_.front() == '+' || rest_.front() == '-')) {
            return read_offset();
        }
        if (has_clock_ && rest_.front() == '(') {  // Mail adds a comment such as "(CET)".
            rest_ = {};
            return true;
        }
        dotted_ = dotted_ || (rest_.front() == '.' && numbers_.size() == 1);
        return skip(" ") || skip(",") || skip("-") || skip("/") || skip(".") || skip("\u202F") ||
               skip("\u00A0");
    }

    bool read_number(std::string_view digits) {
        if (!has_clock_ && skip(":")) {
            const std::string_view minute = take_while(is_digit);
            return read_clock(digits, minute, skip(":") ? take_while(is_digit) : "0");
        }
        if (numbers_.empty() && digits.size() == 8) {
            numbers_ = {digits.substr(0, 4), digits.substr(4, 2), digits.substr(6)};
        } else if (numbers_.size() == 3 && digits.size() == 6 && !has_clock_) {
            return read_clock(digits.substr(0, 2), digits.substr(2, 2), digits.substr(4));
        } else {
            numbers_.push_back(digits);
        }
        return numbers_.size() <= 3;
    }

    bool read_clock(std::string_view hour, std::string_view minute, std::string_view second) {
        has_clock_ = true;
        civil_.hour = value_of(hour);
        civil_.minute = value_of(minute);
        civil_.second = value_of(second);
        if (skip(".")) {
            civil_.millisecond = value_of((std::string(take_while(is_digit)) + "000").substr(0, 3));
        }
        return true;
    }

    bool read_offset() {
        const int sign = rest_.front() == '-' ? -1 : 1;
        rest_.remove_prefix(1);
        const std::string_view digits = take_while(is_digit);
        const bool packed = digits.size() == 4;
        const int hours = value_of(packed ? digits.substr(0, 2) : digits);
        const std::string_view unpacked = skip(":") ? take_while(is_digit) : "0";
        const int minutes = value_of(packed ? digits.substr(2) : unpacked);
        const bool valid = hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60;
        offset_ = valid ? sign * ((hours * 60) + minutes) : 0;
        return valid;
    }

    bool read_word(std::string_view word) {
        const auto abbreviates = [&](std::string_view name) {
            return word.size() >= 3 && name.starts_with(word);
        };
        if (const auto* month = std::ranges::find_if(months, abbreviates); month != months.end()) {
            named_month_ = static_cast<int>(month - months.begin()) + 1;
            return true;
        }
        if (const auto* zone = std::ranges::find(zone_hours, word, &std::pair<std::string_view, int>::first);
            zone != zone_hours.end()) {
            offset_ = offset_.value_or(zone->second * 60);
            return true;
        }
        const bool is_dotted = (word == "a" || word == "p") && (skip(".m") || skip(".M"));
        if (has_clock_ && (word == "am" || word == "pm" || is_dotted)) {
            civil_.hour = (civil_.hour % 12) + (word.front() == 'p' ? 12 : 0);
            return true;
        }
        return std::ranges::any_of(weekdays, abbreviates) || std::ranges::contains(fillers, word);
    }

    bool set_date(int year, int month, int day) {
        civil_.year = year;
        civil_.month = month;
        civil_.day = day;
        return true;
    }

    bool settle_date() {
        if (numbers_.size() != (named_month_ != 0 ? 2 : 3)) {
            return false;
        }
        const int first = value_of(numbers_[0]);
        const int second = value_of(numbers_[1]);
        if (named_month_ != 0 && numbers_[0].size() == 4) {
            return set_date(first, named_month_, second);
        }
        if (named_month_ != 0) {
            const int century = second < 50 ? 2000 : 1900;
            return set_date(numbers_[1].size() == 2 ? century + second : second, named_month_, first);
        }
        const int third = value_of(numbers_[2]);
        if (numbers_[0].size() == 4) {
            return set_date(first, second, third);
        }
        if (numbers_[2].size() != 4) {
            return false;
        }
        if (second > 12) {
            return set_date(third, first, second);
        }
        return (dotted_ || first > 12 || first == second) && set_date(third, second, first);
    }

    std::string_view rest_;
    std::vector<std::string_view> numbers_;
    CivilTime civil_;
    std::optional<int> offset_;
    int named_month_ = 0;
    bool has_clock_ = false;
    bool dotted_ = false;  ///< Where dates are written with dots, the day comes first.
};

}  // namespace

std::optional<Time> parse_time(std::string_view text, const Zone& zone) {
    return DateReader(trim(text)).read(zone);
}

}  // namespace recount
