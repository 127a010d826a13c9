#pragma once

#include <map>
#include <string>
#include <string_view>

namespace recount::calendar {

/// One unfolded line: "NAME;KEY=VALUE:value". Names and keys are in lower case.
struct Property {
    explicit Property(std::string_view line);

    /// The value without its escapes.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string_view parameter(std::string_view key) const;

    std::string name;
    std::map<std::string, std::string, std::less<>> parameters;
    std::string value;
};

/// The parts of a rule such as "FREQ=YEARLY;BYMONTH=3", in lower case.
[[nodiscard]] std::map<std::string, std::string> parse_rule(std::string_view rule);

}  // namespace recount::calendar
