#include "base/time.hpp"

#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>
#include <unicode/timezone.h>

#include "base/text.hpp"

namespace recount {
namespace {

namespace chrono = std::chrono;

constexpr std::int64_t ms_per_minute = 60'000;

}  // namespace

struct Zone::Rules {
    std::unique_ptr<icu::TimeZone> zone;

    [[nodiscard]] std::int32_t offset_minutes(std::int64_t ms, bool local) const {
        std::int32_t standard = 0;
        std::int32_t daylight = 0;
        UErrorCode status = U_ZERO_ERROR;
        zone->getOffset(static_cast<UDate>(ms), static_cast<UBool>(local), standard, daylight, status);
        return static_cast<std::int32_t>((standard + daylight) / ms_per_minute);
    }
};

Time Time::now() {
    const auto since_epoch = chrono::system_clock::now().time_since_epoch();
    return {.unix_ms = chrono::duration_cast<chrono::milliseconds>(since_epoch).count()};
}

Result<Zone> Zone::named(std::string_view name) {
    const bool is_offset = name.starts_with('+') || name.starts_with('-');
    const std::string id = fmt::format("{}{}", is_offset ? "GMT" : "", name);
    std::unique_ptr<icu::TimeZone> found(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(id)));
    if (*found == icu::TimeZone::getUnknown()) {
        return std::unexpected(
            Error{.code = ErrorCode::usage,
                  .problem = fmt::format("There is no time zone \"{}\".", name),
                  .next_step = "Give a name such as Europe/Berlin, or an offset such as +02:00."});
    }
    Zone zone;
    zone.rules_ = std::make_shared<const Rules>(std::move(found));
    return zone;
}

Zone Zone::fixed(std::int32_t offset_minutes) {
    Zone zone;
    zone.fixed_minutes_ = offset_minutes;
    return zone;
}

std::optional<Time> Zone::instant(const CivilTime& civil) const {
    const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
    if (!within(civil.year, 1, 9999) || !within(civil.month, 1, 12) || !within(civil.day, 1, 31) ||
        !within(civil.hour, 0, 23) || !within(civil.minute, 0, 59) || !within(civil.second, 0, 60)) {
        return std::nullopt;
    }
    const chrono::year_month_day date = chrono::year(civil.year) / civil.month / civil.day;
    if (!date.ok()) {
        return std::nullopt;
    }
    const chrono::milliseconds local = chrono::sys_days(date).time_since_epoch() + chrono::hours(civil.hour) +
                                       chrono::minutes(civil.minute) + chrono::seconds(civil.second) +
                                       chrono::milliseconds(civil.millisecond);
    const std::int32_t offset = rules_ ? rules_->offset_minutes(local.count(), true) : fixed_minutes_;
    return Time{.unix_ms = local.count() - (offset * ms_per_minute), .offset_minutes = offset};
}

Time Zone::at(std::int64_t unix_ms) const {
    return {.unix_ms = unix_ms,
            .offset_minutes = rules_ ? rules_->offset_minutes(unix_ms, false) : fixed_minutes_};
}

CivilTime to_civil(Time time) {
    const chrono::sys_time local(chrono::milliseconds(time.unix_ms + (time.offset_minutes * ms_per_minute)));
    const auto midnight = chrono::floor<chrono::days>(local);
    const chrono::year_month_day date(midnight);
    const chrono::hh_mm_ss clock(local - midnight);
    return {
        .year = static_cast<int>(date.year()),
        .month = static_cast<int>(static_cast<unsigned>(date.month())),
        .day = static_cast<int>(static_cast<unsigned>(date.day())),
        .hour = static_cast<int>(clock.hours().count()),
        .minute = static_cast<int>(clock.minutes().count()),
        .second = static_cast<int>(clock.seconds().count()),
        .millisecond = static_cast<int>(clock.subseconds().count()),
    };
}

std::string to_iso_date(Time time) {
    const CivilTime civil = to_civil(time);
    return fmt::format("{:04}-{:02}-{:02}", civil.year, civil.month, civil.day);
}

std::string to_rfc3339(Time time) {
    const CivilTime civil = to_civil(time);
    std::string text =
        fmt::format("{}T{:02}:{:02}:{:02}", to_iso_date(time), civil.hour, civil.minute, civil.second);
    if (civil.millisecond != 0) {
        text += fmt::format(".{:03}", civil.millisecond);
    }
    if (time.offset_minutes == 0) {
        return text + "Z";
    }
    const int minutes = std::abs(time.offset_minutes);
    return text +
           fmt::format("{}{:02}:{:02}", time.offset_minutes < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

std::string to_spoken_date(Time time) {
    constexpr std::array months = {"January", "February", "March",     "April",   "May",      "June",
                                   "July",    "August",   "September", "October", "November", "December"};
    const CivilTime civil = to_civil(time);
    return fmt::format("{} {} {}", civil.day, months.at(static_cast<std::size_t>(civil.month - 1)),
                       civil.year);
}

std::optional<Time> from_unix_seconds(double seconds) {
    constexpr double first = -62'135'596'800.0;
    constexpr double last = 253'402'300'799.0;
    if (seconds >= first && seconds <= last) {
        return Time{.unix_ms = std::llround(seconds * 1000)};
    }
    return std::nullopt;
}

}  // namespace recount
