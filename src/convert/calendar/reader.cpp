#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/calendar.hpp"
#include "convert/calendar/zones.hpp"
#include "convert/html/html.hpp"

namespace recount::calendar {
namespace {

/// Properties that are shown as they are, and their labels.
constexpr auto labels = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"categories", "Categories"},
    {"comment", "Comment"},
    {"contact", "Contact"},
    {"resources", "Resources"},
    {"url", "Link"},
    {"conference", "Conference"},
    {"attach", "Attachment"},
    {"rdate", "Also on"},
    {"exdate", "Not on"},
});

mail::Address person(const Property& line) {
    const std::string uri = ascii_lower(line.value);
    const std::string email =
        uri.starts_with("mailto:") ? uri.substr(7) : ascii_lower(line.parameter("email"));
    const std::string name = one_line(line.parameter("cn"));
    return {.name = ascii_lower(name) == email ? "" : name, .email = email};
}

/// "weekly, interval 2, on mo,we, until 2024-06-01"
std::string describe_rule(std::string_view written) {
    auto rule = parse_rule(written);
    std::string words = rule["freq"];
    for (const auto& [key, value] : rule) {
        const std::optional<Time> until = key == "until" ? parse_time(value) : std::nullopt;
        if (key != "freq" && key != "wkst") {
            words += fmt::format(", {} {}", key == "byday" ? "on" : key, until ? to_iso_date(*until) : value);
        }
    }
    return words;
}

/// Of a duration such as "P1DT2H30M".
std::int64_t milliseconds_in(std::string_view duration) {
    static const RE2 piece(R"((\d{1,6})([WDHMS]))");
    constexpr auto seconds = std::to_array<std::int64_t>({604'800, 86'400, 3600, 60, 1});
    std::int64_t total = 0;
    std::int64_t count = 0;
    char unit = 0;
    duration = duration.substr(0, 40);
    while (RE2::FindAndConsume(&duration, piece, &count, &unit)) {
        total += count * seconds.at(std::string_view("WDHMS").find(unit)) * 1000;
    }
    return total;
}

/// Google Calendar keeps a formatted description as HTML.
std::string plain_description(const std::string& text) {
    static const RE2 tag(R"(<br ?/?>|</(?:a|b|i|u|p|li|div|span|html-blob)>)");
    return RE2::PartialMatch(text, tag) ? html::to_markdown(replace_all(text, "\n", "<br>")) : text;
}

void read_text(const Property& line, Event& event) {
    const auto* label =
        std::ranges::find(labels, line.name, &std::pair<std::string_view, std::string_view>::first);
    if (line.name == "uid") {
        event.uid = line.value;
    } else if (line.name == "recurrence-id") {
        event.recurrence_id = line.value;
    } else if (line.name == "summary") {
        event.summary = one_line(line.text());
    } else if (line.name == "description") {
        event.description += (event.description.empty() ? "" : "\n\n") + plain_description(line.text());
    } else if (line.name == "location") {
        event.location = one_line(replace_all(line.text(), "\n", ", "));
    } else if (line.name == "organizer") {
        event.organizer = person(line);
    } else if (line.name == "attendee") {
        event.attendees.push_back(person(line));
    } else if (line.name == "rrule") {
        event.details.push_back("Repeats: " + describe_rule(line.value));
    } else if (line.name == "status" && ascii_lower(line.value) != "confirmed") {
        event.details.push_back("Status: " + ascii_lower(line.value));
    } else if (label != labels.end()) {
        const bool is_file = !line.parameter("encoding").empty();
        event.details.push_back(fmt::format("{}: {}", label->second,
                                            one_line(is_file ? line.parameter("filename") : line.text())));
    }
}

}  // namespace

class EventReader::State {
public:
    State(Stream& bytes, const ConvertOptions& options) : bytes_(&bytes), options_(options) {
        // Lines may be folded inside a character, so they are joined first and decoded then, where that can
        // be.
        const std::string_view head = bytes.peek(Probe::head_bytes);
        if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") || !head.contains('\n')) {
            bytes_ = &text_.emplace(bytes, std::exchange(options_.charset, {}));
        }
    }

    std::optional<Event> next() {
        for (std::string raw; const std::optional<Property> line = next_property(raw); raw.clear()) {
            const std::string kind = line->name == "begin" ? ascii_lower(line->value) : "";
            if (kind == "vevent" || kind == "vtodo" || kind == "vjournal") {
                return read_event(kind, std::move(raw));
            }
            if (kind == "vtimezone") {
                zones_.define(read_component(kind, raw));
            } else if (line->name == "x-wr-calname" || line->name == "name") {
                name = one_line(line->text());
            } else if (line->name == "x-wr-timezone") {
                options_.zone = Zone::named(line->value).value_or(options_.zone);
            }
        }
        return std::nullopt;
    }

    std::string name;

private:
    /// Also appends its bytes to `raw`.
    std::optional<Property> next_property(std::string& raw) {
        const std::size_t max_bytes = options_.limits.record_bytes;
        const std::size_t start = raw.size();
        std::string joined;
        do {
            std::string_view line = bytes_->read_line(max_bytes + 1);
            raw += line;
            if (raw.size() > max_bytes) {
                fail(ErrorCode::limit, fmt::format("An event is larger than {} MB.", max_bytes >> 20U),
                     "Raise `limits.record_mb`.");
            }
            line.remove_prefix(raw.size() - line.size() == start ? 0 : 1);
            joined += line.substr(0, line.find_last_not_of("\r\n") + 1);
        } while (bytes_->peek(1) == " " || bytes_->peek(1) == "\t");
        if (raw.size() == start) {
            return std::nullopt;
        }
        const bool is_ascii = std::ranges::all_of(joined, [](char c) { return c >= ' ' && c <= '~'; });
        Property property(is_ascii ? joined : decode_text(joined, options_.charset));
        raw.resize(property.name == "dtstamp" ? start : raw.size());
        return property;
    }

    /// The lines before its END, with those of the components inside it.
    std::vector<Property> read_component(std::string_view kind, std::string& raw) {
        constexpr std::size_t max_lines = 100'000;
        constexpr std::string_view next_event = "begin:vevent";
        std::vector<Property> lines;
        // A component that lacks its END must not swallow the events after it.
        while (ascii_lower(bytes_->peek(next_event.size())) != next_event) {
            std::optional<Property> line = next_property(raw);
            if (!line || (line->name == "end" && ascii_lower(line->value) == kind)) {
                break;
            }
            lines.push_back(std::move(*line));
            if (lines.size() > max_lines) {
                fail(ErrorCode::limit, fmt::format("An event has more than {} lines.", max_lines));
            }
        }
        return lines;
    }

    std::optional<Time> read_time(const Property& line, Event& event) {
        const std::string zone_name(line.parameter("tzid"));
        const std::optional<Time> clock = parse_time(line.value);
        if (!clock) {
            event.warnings.push_back(
                fmt::format("The time \"{}\" is unreadable.", utf8_prefix(line.value, 40)));
            return std::nullopt;
        }
        if (line.value.ends_with('Z')) {
            return options_.zone.at(clock->unix_ms);
        }
        const std::optional<Zone> zone = zone_name.empty() ? options_.zone : zones_.find(zone_name, *clock);
        if (!zone) {
            event.warnings.push_back(fmt::format(
                "The time zone \"{}\" is unknown, so the default one was used.", utf8_prefix(zone_name, 60)));
        }
        return parse_time(line.value, zone.value_or(options_.zone));
    }

    Event read_event(std::string_view kind, std::string raw) {
        Event event{.raw = std::move(raw)};
        std::int64_t duration = 0;
        int depth = 0;
        for (const Property& line : read_component(kind, event.raw)) {
            depth += static_cast<int>(line.name == "begin") - static_cast<int>(line.name == "end");
            if (depth > 0) {
                continue;
            }
            if (line.name == "dtstart" || (line.name == "due" && !event.start)) {
                event.start = read_time(line, event);
                event.all_day = !line.value.contains('T') && !line.value.contains(':');
            } else if (line.name == "dtend" || line.name == "due") {
                event.end = read_time(line, event);
            } else if (line.name == "duration") {
                duration = milliseconds_in(line.value);
            } else {
                read_text(line, event);
            }
        }
        if (event.start && !event.end && duration > 0) {
            event.end = Time{event.start->unix_ms + duration, event.start->offset_minutes};
        }
        return event;
    }

    Stream* bytes_;
    std::optional<TextStream> text_;
    ConvertOptions options_;
    Zones zones_;
};

EventReader::EventReader(Stream& bytes, const ConvertOptions& options)
    : state_(std::make_unique<State>(bytes, options)) {}

EventReader::~EventReader() = default;

std::optional<Event> EventReader::next() {
    return state_->next();
}

const std::string& EventReader::name() const {
    return state_->name;
}

}  // namespace recount::calendar
