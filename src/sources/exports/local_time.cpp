#include "sources/exports/local_time.hpp"

#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>
#include <re2/re2.h>
#include <unicode/dtfmtsym.h>
#include <unicode/locid.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"

namespace recount {
namespace {

constexpr unsigned char zone_names[] = {
#embed "data/zone_abbreviations.txt"
};

/// Where two languages use one word for different months, the earlier wins.
constexpr std::string_view languages =
    "en en_GB de de_AT fr fr_CA es es_MX it pt pt_PT nl sv da nb fi pl cs sk hu ro tr el ru uk bg sr sl et "
    "lv lt ca id "
    "ms fil vi th hi he ar ja ko zh zh_TW";

struct Vocabulary {
    std::map<std::string, int, std::less<>> months;
    std::map<std::string, bool, std::less<>> is_afternoon = {
        {"nachm", true}, {"vorm", false}, {"晚上", true}, {"中午", true}, {"凌晨", false}, {"清晨", false}};
};

std::string squeezed(std::string_view words) {
    static const RE2 other(R"([^\pL\pM]+)");
    std::string letters = fold_case(words);
    RE2::GlobalReplace(&letters, other, "");
    return letters;
}

void learn(Vocabulary& vocabulary, const icu::DateFormatSymbols& symbols) {
    const auto word = [](const icu::UnicodeString& name) {
        std::string text;
        return squeezed(name.toUTF8String(text));
    };
    std::int32_t count = 0;
    for (const auto width : {icu::DateFormatSymbols::ABBREVIATED, icu::DateFormatSymbols::WIDE}) {
        const icu::UnicodeString* first = symbols.getMonths(count, icu::DateFormatSymbols::FORMAT, width);
        const std::span names(first, static_cast<std::size_t>(std::min(count, 12)));
        // Where months are numbered, as in "3月", the number is read instead.
        for (std::size_t month = 0; month < names.size() && word(names.front()) != word(names.back());
             ++month) {
            vocabulary.months.emplace(word(names[month]), month + 1);
        }
    }
    const icu::UnicodeString* first = symbols.getAmPmStrings(count);
    const std::span halves(first, static_cast<std::size_t>(std::min(count, 2)));
    for (std::size_t half = 0; half < halves.size(); ++half) {
        vocabulary.is_afternoon.emplace(word(halves[half]), half == 1);
    }
}

const Vocabulary& vocabulary() {
    static const Vocabulary learnt = [] {
        Vocabulary all;
        for (const std::string_view language : split(languages, ' ')) {
            UErrorCode status = U_ZERO_ERROR;
            const icu::DateFormatSymbols symbols(icu::Locale(std::string(language).c_str()), "gregorian",
                                                 status);
            if (U_SUCCESS(status) != 0) {
                learn(all, symbols);
            }
        }
        return all;
    }();
    return learnt;
}

int number_of(std::string_view digits) {
    return static_cast<int>(parse_integer(digits.substr(0, 6)).value_or(0));
}

/// Reads the day from what precedes the clock, and leaves in `text` what follows its last number.
std::optional<CivilTime> read_day(absl::string_view& text) {
    static const RE2 piece(R"((\d+|[\pL\pM]+))");
    std::vector<std::string_view> numbers;
    int month = 0;
    absl::string_view found;
    for (absl::string_view rest = text; RE2::FindAndConsume(&rest, piece, &found);) {
        if (is_digit(found.front())) {
            numbers.push_back(found);
            text = rest;
        } else if (const auto named = vocabulary().months.find(fold_case(found));
                   named != vocabulary().months.end() && numbers.size() < 2) {
            month =
                named->second;  // A weekday, such as the Spanish "mar.", comes before the month and so loses.
        }
    }
    if (numbers.size() != 3 && (numbers.size() != 2 || month == 0)) {
        return std::nullopt;
    }
    const bool year_first = numbers.front().size() == 4;
    const int year = number_of(year_first ? numbers.front() : numbers.back());
    return CivilTime{.year = year < 100 ? year + 2000 : year,
                     .month = numbers.size() == 3 ? number_of(numbers[1]) : month,
                     .day = number_of(year_first ? numbers.back() : numbers.front())};
}

std::optional<Zone> zone_named(std::string_view name, RecordSink& sink) {
    static const auto offsets = read_word_lists(as_text(zone_names));
    const auto offset = offsets.find(name);
    if (offset == offsets.end()) {
        return std::nullopt;
    }
    // The data file marks with "?" an abbreviation that several places use.
    if (offset->second.ends_with('?') && sink.options().is_zone_given) {
        return sink.options().zone;
    }
    if (offset->second.ends_with('?')) {
        sink.warn(fmt::format(
            "{} names several time zones, and was taken as UTC{}. If that is wrong, give --timezone.", name,
            offset->second.substr(0, 5)));
    }
    const int minutes =
        (number_of(offset->second.substr(1, 2)) * 60) + number_of(offset->second.substr(3, 2));
    return Zone::fixed(offset->second.starts_with('-') ? -minutes : minutes);
}

/// Takes the zone off the end of `text`.
std::optional<Zone> read_zone(std::string& text, RecordSink& sink) {
    static const RE2 offset(R"((?:GMT|UTC)? ?([-+−])(\d\d?):?(\d\d)?$)");
    std::string sign;
    std::string hours;
    std::string minutes;
    if (RE2::PartialMatch(text, offset, &sign, &hours, &minutes)) {
        RE2::Replace(&text, offset, "");
        return Zone::fixed((sign == "+" ? 1 : -1) * ((number_of(hours) * 60) + number_of(minutes)));
    }
    const std::size_t start = text.rfind(' ') + 1;
    auto zone = zone_named(std::string_view(text).substr(start), sink);
    text.resize(zone ? start : text.size());
    return zone;
}

}  // namespace

std::optional<int> hour_of_day(int hour, std::string_view words) {
    const auto half = trim(words).empty() ? vocabulary().is_afternoon.end()
                                          : vocabulary().is_afternoon.find(squeezed(words));
    if (half == vocabulary().is_afternoon.end() || hour > 12) {
        return std::nullopt;
    }
    return (hour % 12) + (half->second ? 12 : 0);
}

std::optional<Time> parse_local_time(std::string_view text, RecordSink& sink, const Zone* zoneless) {
    // The clock follows the day. Some languages write it with dots, and some with words.
    static const RE2 shape(
        R"((.*?\d\D+?\d.*?\D)(\d\d?)(?:[:.時时]| h |시 )(\d\d)(?:(?:[:.分]| min |분 )(\d\d))?(\D.*)?)");
    static const RE2 odd_space(R"([\x{a0}\x{2009}\x{202f}\x{200e}\x{200f}])");
    constexpr std::size_t longest = 120;
    std::string plain(text.substr(0, longest));
    RE2::GlobalReplace(&plain, odd_space, " ");
    plain = one_line(plain);
    absl::string_view day;
    std::string second;
    std::string after;
    int hour = 0;
    int minute = 0;
    auto civil =
        RE2::FullMatch(plain, shape, &day, &hour, &minute, &second, &after) ? read_day(day) : std::nullopt;
    if (!civil) {
        return std::nullopt;
    }
    const std::optional<Zone> zone = read_zone(after, sink);
    const std::string_view before = trim(day);
    const auto from_before = [&] { return hour_of_day(hour, before.substr(before.rfind(' ') + 1)); };
    // The German "am" before a time means "on".
    civil->hour = hour_of_day(hour, after)
                      .or_else([&] { return before.ends_with("am") ? std::nullopt : from_before(); })
                      .value_or(hour);
    civil->minute = minute;
    civil->second = number_of(second);
    if (zone || zoneless != nullptr) {
        return (zone ? *zone : *zoneless).instant(*civil);
    }
    return sink.local_zone().instant(*civil);
}

}  // namespace recount
