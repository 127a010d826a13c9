#include "sources/families/mailbox.hpp"

#include "base/text.hpp"
#include "convert/mail/mbox.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"

namespace recount {
namespace {

std::string id_of(const mail::Headers& headers, std::optional<Time> arrived) {
    const std::string own = headers.message_id();
    // Labels and flags are headers too, and change between exports. Old chats have no date.
    const auto date = [&] {
        const std::string stated = headers.text("Date");
        return stated.empty() && arrived ? std::to_string(arrived->unix_ms) : stated;
    };
    return "mail/" + (own.empty()
                          ? key_of({headers.text("From"), date(), headers.text("Subject"), headers.body()})
                          : own);
}

Record record_of(mail::MboxMessage& message, const MailJudge& judge, const ConvertOptions& options) {
    const mail::Headers headers(message.raw);
    MailVerdict verdict = judge ? judge(headers) : MailVerdict();
    verdict.options.fallback_time = message.time;
    Record record{.id = id_of(headers, message.time), .is_partial = verdict.options.headers_only};
    const std::size_t kept = message.raw.size() - (record.is_partial ? headers.body().size() : 0);
    record.bytes = record.is_partial ? message.raw.substr(0, kept) : std::move(message.raw);
    record.write = [verdict = std::move(verdict), &options](std::string_view bytes, Draft& draft) mutable {
        mail::write_message(bytes, verdict.options, options, draft);
        draft.description().metadata.merge(verdict.metadata);
    };
    return record;
}

std::optional<Marker> recognise_mailbox(const Probe& probe) {
    if (!probe.head.starts_with("From ") ||
        !mail::separator_time(probe.head.substr(0, probe.head.find('\n')))) {
        return std::nullopt;
    }
    return Marker{.root = folder_of(probe.name),
                  .kind = "mbox",
                  .reason = "is a mailbox, and each message is a document"};
}

class MailboxPlanner final : public Planner {
public:
    explicit MailboxPlanner(const Export& /*found*/) {}

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        if (file.kind.empty()) {
            return std::nullopt;
        }
        return Plan::read("mail", [](Stream& bytes, RecordSink& sink) { read_mailbox(bytes, sink, {}); });
    }
};

}  // namespace

void read_mailbox(Stream& bytes, RecordSink& sink, const MailJudge& judge) {
    mail::MboxReader reader(bytes, sink.options().limits);
    while (auto message = reader.next()) {
        sink.guard([&] {
            if (message->error) {
                throw Failure(*message->error);
            }
            sink.add(record_of(*message, judge, sink.options()));
        });
    }
}

extern const Family mailbox_family{
    .name = "generic", .recognise = recognise_mailbox, .open = open_planner<MailboxPlanner>};

}  // namespace recount
