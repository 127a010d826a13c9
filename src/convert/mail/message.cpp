#include "convert/mail/message.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/decode.hpp"
#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/mail/mbox.hpp"
#include "convert/mail/mime.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace mail {
namespace {

/// The message in a file, without what editors, mailboxes and Apple Mail put around it.
std::string_view unwrap(std::string_view file) {
    file.remove_prefix(file.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    file.remove_prefix(std::min(file.find_first_not_of("\r\n"), file.size()));
    std::size_t offset = 0;
    const std::string_view line = next_line(file, offset);
    if (const auto size = parse_integer(line); size > 0 && is_header_line(file.substr(offset))) {
        return file.substr(offset, static_cast<std::size_t>(*size));
    }
    return separator_time(line) ? file.substr(offset) : file;
}

Match recognise_message(const Probe& probe) {
    if (probe.extension == "eml" || probe.extension == "emlx") {
        return Match::by_name;
    }
    // A note may well start with "From:" and "Date:", but only a program writes these.
    constexpr auto traces = std::to_array<std::string_view>({"Message-ID", "Received", "Return-Path"});
    const Headers headers(probe.head);
    const bool is_mail =
        std::ranges::any_of(traces, [&](auto name) { return !headers.text(name).empty(); }) &&
        (!headers.text("From").empty() || headers.text("Received").contains(';'));
    return is_mail ? Match::by_content : Match::none;
}

void convert_message(const Input& input, Draft& draft) {
    std::string file = input.bytes.read_all(input.options.limits.whole_file_bytes);
    if (file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF")) {
        file = decode_text(file);
    } else if (!file.contains('\n')) {
        std::ranges::replace(file, '\r', '\n');
    }
    write_message(unwrap(file), {}, input.options, draft);
}

}  // namespace

Letter read_message(std::string_view raw, const MessageOptions& message, const ConvertOptions& options) {
    const Headers headers(raw);
    if (headers.empty() && !looks_like_text(raw.substr(0, Probe::head_bytes))) {
        fail(ErrorCode::bad_input, "It is not a mail message: it has no headers, and holds binary data.");
    }
    const std::optional<Time> time = headers.date(options.zone);
    const std::vector<Address> senders = headers.addresses("Sender");
    Letter letter{.subject = headers.text("Subject"),
                  .from = headers.sender(),
                  .sent_by = senders.empty() ? Address{} : senders.front(),
                  .to = headers.addresses("To"),
                  .cc = headers.addresses("Cc"),
                  .bcc = headers.addresses("Bcc"),
                  .time = time ? time : message.fallback_time,
                  .message_id = headers.message_id(),
                  .role = message.sender};
    if (headers.empty() && !trim(raw).empty()) {
        letter.warnings.emplace_back("It has no mail headers, so its sender is unknown.");
    }
    if (const std::string date = letter.time ? "" : headers.text("Date"); !date.empty()) {
        letter.warnings.push_back(fmt::format("The date \"{}\" is unreadable or ambiguous, and was not used.",
                                              utf8_prefix(date, 60)));
    }
    if (!message.headers_only) {
        read_content(headers, options.charset, letter);
    }
    return letter;
}

void write_message(std::string_view raw, const MessageOptions& message, const ConvertOptions& options,
                   Draft& draft) {
    const Letter letter = read_message(raw, message, options);
    describe(letter, draft.description());
    write_letter(letter, options, draft);
}

}  // namespace mail

constexpr Converter mail_converter{
    .name = "mail", .recognise = mail::recognise_message, .convert = mail::convert_message};

}  // namespace recount
