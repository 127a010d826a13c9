#include <algorithm>

#include "base/text.hpp"
#include "convert/calendar.hpp"
#include "convert/mail/mbox.hpp"
#include "sources/families/mailbox.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

/// The whole list may be one encoded word, so it is split after decoding. A label with a comma is in quotes.
std::vector<std::string> labels_of(const mail::Headers& headers) {
    std::vector<std::string> labels(1);
    bool is_quoted = false;
    for (const char c : headers.text("X-Gmail-Labels")) {
        if (c == '"') {
            is_quoted = !is_quoted;
        } else if (c == ',' && !is_quoted) {
            labels.emplace_back();
        } else {
            labels.back() += c;
        }
    }
    std::ranges::transform(labels, labels.begin(), [](const std::string& label) { return one_line(label); });
    return labels;
}

bool has_label(const std::vector<std::string>& labels, std::string_view meaning) {
    return std::ranges::any_of(labels,
                               [&](const std::string& label) { return meaning_of(label) == meaning; });
}

/// The address that a message of Gmail's own mailbox shows to be the owner's, if any.
std::string owner_address_of(const mail::Headers& headers, const std::vector<std::string>& labels) {
    if (has_label(labels, "sent")) {
        return headers.sender().email;
    }
    // The first such header is Gmail's.
    const std::vector<mail::Address> delivered = headers.addresses("Delivered-To");
    return delivered.empty() || labels.front().empty() ? "" : delivered.front().email;
}

class GmailJudge {
public:
    GmailJudge(const Takeout& takeout, ExportFile file, RecordSink& sink)
        : takeout_(takeout),
          sink_(sink),
          addresses_(takeout.owner_addresses),
          is_groups_(takeout.product_of(file) == "groups") {}

    MailVerdict judge(const mail::Headers& headers) {
        std::vector<std::string> labels = labels_of(headers);
        const bool is_own = is_owners(headers, labels);
        MailVerdict verdict{.options = {.sender = is_own ? Role::owner : Role::other,
                                        .headers_only = !is_own && takeout_.settings.gmail_mode != "all"}};
        if (verdict.options.headers_only) {
            sink_.leave_out("the bodies of received messages",
                            "Set google_takeout.gmail_mode=all to bring them in.");
        }
        set_field(verdict.metadata, "labels", std::move(labels));
        set_field(verdict.metadata, "thread", headers.text("X-GM-THRID"));
        return verdict;
    }

private:
    /// The label decides. Where it is in a language that no list has, or missing as in old chats, the address
    /// does.
    bool is_owners(const mail::Headers& headers, const std::vector<std::string>& labels) {
        const std::string sender = headers.sender().email;
        if (!is_groups_) {
            addresses_.insert(owner_address_of(headers, labels));
        }
        const bool has_address = !sender.empty() && (addresses_.contains(sender) || sink_.is_owner(sender));
        if (is_groups_) {
            return has_address;
        }
        // Anyone can write the owner's address under From, but such mail was delivered.
        return has_label(labels, "sent") || (has_address && headers.addresses("Delivered-To").empty() &&
                                             !has_label(labels, "inbox") && !has_label(labels, "spam"));
    }

    const Takeout& takeout_;
    RecordSink& sink_;
    std::set<std::string, std::less<>> addresses_;
    bool is_groups_;
};

}  // namespace

std::vector<std::string> owner_addresses_in(std::string_view head) {
    MemoryStream bytes(head);
    mail::MboxReader reader(bytes, Limits());
    std::set<std::string> addresses;
    while (const auto message = reader.next()) {
        const mail::Headers headers(message->raw);
        // Without a body, the head may have ended in the middle of an address.
        addresses.insert(headers.body().empty() ? "" : owner_address_of(headers, labels_of(headers)));
    }
    return {addresses.begin(), addresses.end()};
}

void read_mail(const Takeout& takeout, ExportFile file, Stream& bytes, RecordSink& sink) {
    GmailJudge judge(takeout, file, sink);
    read_mailbox(bytes, sink, [&](const mail::Headers& headers) { return judge.judge(headers); });
}

void read_calendar(const Takeout& takeout, ExportFile /*file*/, Stream& bytes, RecordSink& sink) {
    calendar::EventReader reader(bytes, sink.options());
    bool has_organizers = false;
    bool knows_owner = !takeout.owner_addresses.empty();
    while (std::optional<calendar::Event> event = reader.next()) {
        const std::string& organizer = event->organizer.email;
        has_organizers = has_organizers || !organizer.empty();
        knows_owner = knows_owner || sink.is_owner(organizer);
        const Role role = takeout.owner_addresses.contains(organizer) ? Role::owner : Role::other;
        const std::string uid = event->uid.empty()
                                    ? key_of({event->summary, event->start ? to_rfc3339(*event->start) : ""})
                                    : event->uid;
        Record record{.id = "event/" + uid + (event->recurrence_id.empty() ? "" : "/" + event->recurrence_id),
                      .bytes = std::move(event->raw)};
        for (const std::string& warning : event->warnings) {
            sink.warn(warning);
        }
        record.write = [event = std::move(*event), role](std::string_view /*bytes*/, Draft& draft) {
            calendar::write_event(event, draft, role);
        };
        sink.add(std::move(record));
    }
    if (has_organizers && !knows_owner) {
        sink.warn("Nothing here says which events you organised. Give your address with --owner.");
    }
}

}  // namespace recount::takeout
