#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "convert/converter.hpp"
#include "convert/mail/address.hpp"

namespace recount {

/// An iCalendar file as one text, its events in turn.
extern const Converter calendar_converter;

namespace calendar {

/// An event, a task or a journal entry. What its file leaves out is empty.
struct Event {
    std::string uid;
    std::string recurrence_id;  ///< As written. It tells a changed occurrence from its series.
    std::string summary;
    std::string description;
    std::string location;
    mail::Address organizer;
    std::vector<mail::Address> attendees;
    std::optional<Time> start;
    std::optional<Time> end;  ///< Exclusive.
    bool all_day = false;
    std::vector<std::string> details;  ///< Such as "Repeats: weekly" and "Status: cancelled".
    std::vector<std::string> warnings;
    /// From BEGIN to END, without DTSTAMP, which exports set to their own time.
    std::string raw;
};

/// Reads an iCalendar file (RFC 5545) an event at a time. Alarms are left out.
class EventReader {
public:
    EventReader(Stream& bytes, const ConvertOptions& options);
    ~EventReader();

    /// Nothing at the end. Throws a Failure for an event that is larger than `limits.record_bytes`.
    [[nodiscard]] std::optional<Event> next();
    /// The calendar's own name, once the first event has been read.
    [[nodiscard]] const std::string& name() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Makes an event the draft's document. Its text is one turn of its organizer's, who has this role.
void write_event(const Event& event, Draft& draft, Role organizer = Role::other);

}  // namespace calendar
}  // namespace recount
