#include "convert/calendar/zones.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

#include "base/text.hpp"

namespace recount::calendar {
namespace {

constexpr std::size_t max_observances = 500;

/// Also from the end of a name such as "/mozilla.org/20070129_1/Europe/Berlin".
std::optional<Zone> standard_zone(std::string_view name) {
    constexpr std::size_t max_bytes = 100;
    while (name.size() <= max_bytes) {
        if (const Result<Zone> zone = Zone::named(name)) {
            return *zone;
        }
        if (!name.contains('/')) {
            break;
        }
        name.remove_prefix(name.find('/') + 1);
    }
    return std::nullopt;
}

}  // namespace

void Zones::Observance::read(const Property& line) {
    if (line.name == "dtstart") {
        start = parse_time(line.value).value_or(Time{});
    } else if (line.name == "tzoffsetto") {
        offset_minutes =
            parse_time("2000-01-01T00:00" + line.value.substr(0, 5)).value_or(Time{}).offset_minutes;
    } else if (line.name == "rrule") {
        auto rule = parse_rule(line.value);
        const std::string& day = rule["byday"];
        const std::size_t letters = std::max<std::size_t>(day.size(), 2) - 2;
        const std::int64_t nth = parse_integer(day.substr(0, letters)).value_or(-1);
        week = nth >= 1 && nth <= 4 ? static_cast<int>(nth) : -1;
        weekday =
            static_cast<unsigned>(std::string_view("su mo tu we th fr sa").find(day.substr(letters)) / 3 % 7);
        month = static_cast<unsigned>(
            std::clamp<std::int64_t>(parse_integer(rule["bymonth"]).value_or(0), 0, 12));
    }
}

std::int64_t Zones::Observance::onset_in(int year) const {
    namespace chrono = std::chrono;
    if (month == 0) {
        return start.unix_ms;
    }
    const chrono::year_month in = chrono::year(year) / chrono::month(month);
    const chrono::weekday on(weekday);
    const chrono::sys_days day = week < 0 ? chrono::sys_days(in / on[chrono::last])
                                          : chrono::sys_days(in / on[static_cast<unsigned>(week)]);
    const CivilTime clock = to_civil(start);
    const chrono::milliseconds onset =
        day.time_since_epoch() + chrono::hours(clock.hour) + chrono::minutes(clock.minute);
    return std::max(onset.count(), start.unix_ms);
}

void Zones::define(std::span<const Property> lines) {
    std::string name;
    std::vector<Observance> observances;
    for (const Property& line : lines) {
        if (line.name == "tzid") {
            name = line.text();
        } else if (line.name == "begin" && observances.size() < max_observances) {
            observances.emplace_back();
        } else if (!observances.empty()) {
            observances.back().read(line);
        }
    }
    defined_[name] = std::move(observances);
}

std::optional<Zone> Zones::find(const std::string& name, Time clock) {
    if (!named_.contains(name)) {
        named_[name] = standard_zone(name);
    }
    if (named_[name] || defined_[name].empty()) {
        return named_[name];
    }
    const int year = to_civil(clock).year;
    std::int64_t latest = std::numeric_limits<std::int64_t>::min();
    std::int32_t offset_minutes = defined_[name].front().offset_minutes;
    for (const Observance& observance : defined_[name]) {
        for (const std::int64_t onset : {observance.onset_in(year - 1), observance.onset_in(year)}) {
            if (onset <= clock.unix_ms && onset > latest) {
                latest = onset;
                offset_minutes = observance.offset_minutes;
            }
        }
    }
    return Zone::fixed(offset_minutes);
}

}  // namespace recount::calendar
