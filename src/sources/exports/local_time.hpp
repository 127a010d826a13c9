#pragma once

#include <optional>
#include <string_view>

#include "sources/exports/record_sink.hpp"

namespace recount {

/// Reads a date and time as an export shows it to people, in the account's language: "Mar 5, 2024, 8:12:40 PM
/// CET", "5 mars 2024 à 20:12", "05.03.2024, 20:12:40 MEZ", "2024年3月5日 午後8:12". A zone's abbreviation is
/// a fixed offset. Where the month is a number and the year comes last, the day comes first. A time without a
/// zone is in `zoneless` if that is given, and else in the sink's local zone.
[[nodiscard]] std::optional<Time> parse_local_time(std::string_view text, RecordSink& sink,
                                                   const Zone* zoneless = nullptr);

/// The hour on a 24-hour clock, given the words around it, such as "PM", "p. m." or "오후". Nothing if they
/// say neither morning nor afternoon.
[[nodiscard]] std::optional<int> hour_of_day(int hour, std::string_view words);

}  // namespace recount
