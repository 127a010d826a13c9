#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace recount {

/// An instant, and the offset from UTC at which its source stated it.
struct Time {
    std::int64_t unix_ms = 0;
    std::int32_t offset_minutes = 0;

    [[nodiscard]] static Time now();
    bool operator==(const Time&) const = default;
};

/// What a calendar and a clock on the wall show.
struct CivilTime {
    int year = 1970;
    int month = 1;
    int day = 1;
    int hour = 0;
    int minute = 0;
    int second = 0;
    int millisecond = 0;
};

/// A time zone. Cheap to copy, and usable from several threads.
class Zone {
public:
    /// UTC.
    Zone() = default;
    /// "Europe/Berlin", "UTC" or "+02:00".
    [[nodiscard]] static Result<Zone> named(std::string_view name);
    [[nodiscard]] static Zone fixed(std::int32_t offset_minutes);

    /// Nothing where there is no such day or hour.
    [[nodiscard]] std::optional<Time> instant(const CivilTime& civil) const;
    /// The instant with the offset that this zone had then.
    [[nodiscard]] Time at(std::int64_t unix_ms) const;

private:
    struct Rules;
    std::shared_ptr<const Rules> rules_;
    std::int32_t fixed_minutes_ = 0;
};

[[nodiscard]] CivilTime to_civil(Time time);

/// "2024-03-05T09:12:40+01:00", with milliseconds only where there are any.
[[nodiscard]] std::string to_rfc3339(Time time);
/// "2024-03-05", at the time's own offset.
[[nodiscard]] std::string to_iso_date(Time time);
/// "5 March 2024", as people put a date in a question.
[[nodiscard]] std::string to_spoken_date(Time time);

/// Nothing for an instant outside the years 1 to 9999.
[[nodiscard]] std::optional<Time> from_unix_seconds(double seconds);

/// Reads a date, with or without a time of day, in the spellings that mean only one thing: ISO 8601,
/// RFC 2822, "2024/3/5", "5.3.2024", "25/03/2024", "March 5, 2024 9:12 PM", "Tue Mar 05 08:12:40 +0000 2024".
/// One without an offset is in `zone`. "03/05/2024" is ambiguous, and gives nothing.
[[nodiscard]] std::optional<Time> parse_time(std::string_view text, const Zone& zone = {});

}  // namespace recount
