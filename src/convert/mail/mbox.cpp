#include "convert/mail/mbox.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/mail/message.hpp"

namespace recount {
namespace mail {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t piece_bytes = std::size_t{64} * 1024;

/// A writer puts one more ">" before each line that is "From " after any number of them.
bool is_escaped(std::string_view line) {
    return line.starts_with('>') &&
           line.substr(std::min(line.find_first_not_of('>'), line.size())).starts_with("From ");
}

Match recognise_mbox(const Probe& probe) {
    if (probe.extension == "mbox" || probe.extension == "mbx") {
        return Match::by_name;
    }
    std::size_t offset = 0;
    const bool is_mailbox =
        separator_time(next_line(probe.head, offset)) && is_header_line(probe.head.substr(offset));
    // One message may keep its separator, and Git writes a patch as if it were a mailbox.
    const bool is_single =
        probe.extension == "eml" || probe.extension == "patch" || probe.extension == "diff";
    return is_mailbox && !is_single ? Match::by_content : Match::none;
}

void convert_mbox(const Input& input, Draft& draft) {
    draft.description().author = Role::other;
    MboxReader reader(input.bytes, input.options.limits);
    for (std::size_t number = 1; const std::optional<MboxMessage> message = reader.next(); ++number) {
        Result<Letter> letter = attempt([&] {
            return read_message(message->raw,
                                {.fallback_time = message->time, .headers_only = message->error.has_value()},
                                input.options);
        });
        if (message->error || !letter) {
            const Error& error = message->error ? *message->error : letter.error();
            draft.warn(fmt::format("Message {} was not read. {}", number, error.message()));
        }
        if (letter) {
            letter->subject = letter->subject.empty() ? "(no subject)" : letter->subject;
            write_letter(*letter, input.options, draft);
        }
    }
}

}  // namespace

std::optional<Time> separator_time(std::string_view line) {
    constexpr std::size_t max_bytes = 400;
    if (!line.starts_with("From ") || line.size() > max_bytes) {
        return std::nullopt;
    }
    // List archives write the sender as "ada at example.org", and Gmail puts an offset before the year.
    static const RE2 shape(R"(From (?:\S+|\S+ at \S+|"[^"]*"\S*)? +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) +)"
                           R"((\w{3} +\d\d? +\d\d?:\d\d(?::\d\d)?)( +[+-]\d{4})?(?: +[A-Z]{1,5})? +(\d{4}))"
                           R"(( +[+-]\d{4})?(?: +[A-Z]{1,5}| remote from \S+)?\s*)",
                           RE2::Latin1);
    std::string_view day;
    std::string_view early_offset;
    std::string_view year;
    std::string_view late_offset;
    if (!RE2::FullMatch(line, shape, &day, &early_offset, &year, &late_offset)) {
        return std::nullopt;
    }
    return parse_time(fmt::format("{} {}{}{}", year, day, early_offset, late_offset));
}

MboxReader::MboxReader(Stream& bytes, const Limits& limits) : bytes_(bytes), max_bytes_(limits.record_bytes) {
    (void)bytes.take(bytes.peek(byte_order_mark.size()) == byte_order_mark ? byte_order_mark.size() : 0);
}

void MboxReader::append(MboxMessage& message, std::string_view bytes) const {
    if (message.error) {
        return;
    }
    message.raw += bytes;
    if (message.raw.size() > max_bytes_) {
        message.raw = message.raw.substr(0, piece_bytes);
        message.error = Error{.code = ErrorCode::limit,
                              .problem = fmt::format("The message is larger than {} MB.", max_bytes_ >> 20U),
                              .next_step = "Raise `limits.record_mb`."};
    }
}

MboxMessage MboxReader::read_to_separator() {
    MboxMessage message{.time = std::exchange(next_time_, std::nullopt)};
    bool starts_line = true;
    bool after_empty_line = message.time == std::nullopt;
    for (std::string_view line; !(line = bytes_.read_line(piece_bytes)).empty();) {
        if (const std::optional<Time> time = starts_line ? separator_time(line) : std::nullopt) {
            const std::string separator(line);
            if (after_empty_line || is_header_line(bytes_.peek(80))) {
                next_time_ = time;
                break;
            }
            append(message, separator);
            continue;
        }
        append(message, line.substr(starts_line && is_escaped(line) ? 1 : 0));
        after_empty_line = starts_line && (line == "\n" || line == "\r\n");
        starts_line = line.ends_with('\n');
    }
    // The last message must have the same bytes once another is appended after it.
    if (after_empty_line && !message.error && !message.raw.empty()) {
        message.raw.resize(message.raw.size() - (message.raw.ends_with("\r\n") ? 2 : 1));
    }
    return message;
}

std::optional<MboxMessage> MboxReader::next() {
    while (!bytes_.peek(1).empty()) {
        if (MboxMessage message = read_to_separator(); !trim(message.raw).empty()) {
            return message;
        }
    }
    return std::nullopt;
}

}  // namespace mail

constexpr Converter mbox_converter{
    .name = "mbox", .recognise = mail::recognise_mbox, .convert = mail::convert_mbox};

}  // namespace recount
