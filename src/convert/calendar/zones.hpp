#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "convert/calendar/properties.hpp"

namespace recount::calendar {

/// The time zones of one file. A standard name such as Europe/Berlin wins over the file's own definition,
/// which often has only the rules of the year in which it was written.
class Zones {
public:
    /// Takes in the lines of a VTIMEZONE.
    void define(std::span<const Property> lines);

    /// The zone in which to read a time that a clock showed; `clock` has its digits, as UTC.
    /// Nothing for an unknown name.
    [[nodiscard]] std::optional<Zone> find(const std::string& name, Time clock);

private:
    /// An offset, from a day on: once, or each year on a weekday such as the last Sunday of March.
    struct Observance {
        Time start;
        std::int32_t offset_minutes = 0;
        unsigned month = 0;  ///< 0 without a yearly rule.
        int week = 0;        ///< -1 is the last.
        unsigned weekday = 0;

        void read(const Property& line);
        [[nodiscard]] std::int64_t onset_in(int year) const;
    };

    std::map<std::string, std::optional<Zone>> named_;
    std::map<std::string, std::vector<Observance>> defined_;
};

}  // namespace recount::calendar
