#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "convert/calendar.hpp"
#include "convert/markup.hpp"

namespace recount {
namespace calendar {
namespace {

/// "2024-03-05 09:00 to 10:30 (+01:00)", or the first and last of whole days.
std::string when(const Event& event) {
    constexpr std::int64_t half_day_ms = std::int64_t{12} * 3600 * 1000;
    if (!event.start) {
        return {};
    }
    const std::string day = to_iso_date(*event.start);
    if (event.all_day) {
        const std::string last =
            event.end ? to_iso_date({event.end->unix_ms - half_day_ms, event.end->offset_minutes}) : day;
        return last > day ? fmt::format("{} to {}", day, last) : day;
    }
    const auto clock = [](Time time) {
        return fmt::format("{:02}:{:02}", to_civil(time).hour, to_civil(time).minute);
    };
    std::string text = day + " " + clock(*event.start);
    const std::int32_t offset = event.start->offset_minutes;
    if (event.end && event.end->unix_ms > event.start->unix_ms) {
        const Time end{event.end->unix_ms, offset};
        text += " to " + (to_iso_date(end) == day ? "" : to_iso_date(end) + " ") + clock(end);
    }
    return text + fmt::format(" ({}{:02}:{:02})", offset < 0 ? '-' : '+', std::abs(offset) / 60,
                              std::abs(offset) % 60);
}

std::string list_item(std::string_view label, std::string_view value) {
    return value.empty() ? "" : fmt::format("- {}: {}\n", label, value);
}

void write_text(const Event& event, int level, Role organizer, Draft& draft) {
    for (const std::string& warning : event.warnings) {
        draft.warn(warning);
    }
    std::vector<std::string> attendees;
    attendees.reserve(event.attendees.size());
    for (const mail::Address& attendee : event.attendees) {
        attendees.push_back(attendee.text());
    }
    // The title is often all that the organizer wrote, so the turn has it too.
    std::string words = list_item("What", level == 1 ? event.summary : "") + list_item("When", when(event)) +
                        list_item("Where", event.location) + list_item("Organizer", event.organizer.text()) +
                        list_item("Attendees", join(attendees, ", "));
    for (const std::string& detail : event.details) {
        words += "- " + detail + "\n";
    }
    draft.heading(
        level, event.summary.empty() ? "(no title)" : markup::escape(event.summary, markup::Place::heading));
    const auto& [name, email] = event.organizer;
    draft.turn({.speaker = {.name = name.empty() ? email : name, .native_id = email, .role = organizer},
                .time = event.start},
               "", words + "\n" + event.description);
}

Match recognise(const Probe& probe) {
    if (probe.extension == "ics" || probe.extension == "ical" || probe.extension == "icalendar") {
        return Match::by_name;
    }
    return probe.head.starts_with("BEGIN:VCALENDAR") ? Match::by_content : Match::none;
}

void convert(const Input& input, Draft& draft) {
    const bool is_calendar =
        ascii_lower(decode_text(input.bytes.peek(Probe::head_bytes))).contains("begin:v");
    if (!is_calendar && !trim(input.bytes.peek(Probe::head_bytes)).empty()) {
        fail(ErrorCode::bad_input, "It is not an iCalendar file: it has no line BEGIN:VCALENDAR.");
    }
    EventReader reader(input.bytes, input.options);
    std::optional<Event> event = reader.next();
    std::optional<Event> following = event ? reader.next() : std::nullopt;
    if (event && !following) {  // An invitation, whose title and time are the file's.
        write_event(*event, draft);
        return;
    }
    draft.description().author = Role::other;
    draft.description().title = reader.name();
    draft.heading(1, markup::escape(reader.name(), markup::Place::heading));
    for (; event; event = std::exchange(following, reader.next())) {
        write_text(*event, 2, Role::other, draft);
    }
}

}  // namespace

void write_event(const Event& event, Draft& draft, Role organizer) {
    Description& description = draft.description();
    description.title = event.summary;
    description.time = event.start;
    description.time_source = event.start ? TimeSource::metadata : TimeSource::none;
    description.author = organizer;
    if (!event.organizer.email.empty()) {
        description.metadata["organizer"] = {.values = {event.organizer.email}};
    }
    write_text(event, 1, organizer, draft);
}

}  // namespace calendar

constexpr Converter calendar_converter{
    .name = "calendar", .recognise = calendar::recognise, .convert = calendar::convert};

}  // namespace recount
