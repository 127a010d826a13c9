#include "convert/calendar/properties.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recount::calendar {
namespace {

/// Takes what stands before the first of `stops` outside quotes.
std::string take_until(std::string_view& rest, std::string_view stops) {
    std::string text;
    for (bool quoted = false; !rest.empty() && (quoted || !stops.contains(rest.front()));
         rest.remove_prefix(1)) {
        if (rest.front() == '"') {
            quoted = !quoted;
        } else {
            text += rest.front();
        }
    }
    return std::string(trim(text));
}

}  // namespace

Property::Property(std::string_view line) : name(ascii_lower(take_until(line, ";:"))) {
    while (line.starts_with(';')) {
        line.remove_prefix(1);
        const std::string key = ascii_lower(take_until(line, "=;:"));
        line.remove_prefix(line.starts_with('=') ? 1 : 0);
        parameters[key] = take_until(line, ";:");
    }
    value = trim(line.substr(std::min<std::size_t>(line.size(), 1)));
}

std::string Property::text() const {
    std::string plain;
    for (std::size_t i = 0; i < value.size(); ++i) {
        const bool escapes = value[i] == '\\' && std::string_view("nN\\;,\":").contains(value[i + 1]);
        i += escapes ? 1 : 0;
        plain += escapes && is_ascii_letter(value[i]) ? '\n' : value[i];
    }
    return plain;
}

std::string_view Property::parameter(std::string_view key) const {
    const auto found = parameters.find(key);
    return found == parameters.end() ? std::string_view() : found->second;
}

std::map<std::string, std::string> parse_rule(std::string_view rule) {
    std::map<std::string, std::string> parts;
    for (const std::string_view part : split(rule, ';')) {
        if (const std::size_t sign = part.find('='); sign != std::string_view::npos) {
            parts[ascii_lower(trim(part.substr(0, sign)))] = ascii_lower(trim(part.substr(sign + 1)));
        }
    }
    return parts;
}

}  // namespace recount::calendar
