#include "convert/mail/letter.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/mail/quotes.hpp"
#include "convert/markup.hpp"
#include "convert/media/tools.hpp"

namespace recount::mail {
namespace {

constexpr std::size_t max_name_bytes = 256;

void set_addresses(Metadata& metadata, std::string key, std::span<const Address> addresses, bool is_list) {
    Field field{.is_list = is_list};
    for (const Address& address : addresses) {
        if (address != Address{}) {
            field.values.push_back(address.email.empty() ? address.name : address.email);
        }
    }
    if (!field.values.empty()) {
        metadata[std::move(key)] = std::move(field);
    }
}

std::string address_line(std::string_view label, std::span<const Address> addresses) {
    std::vector<std::string> names;
    for (const Address& address : addresses) {
        // Angle brackets would each need a backslash.
        const bool has_both = !address.name.empty() && !address.email.empty();
        names.push_back(has_both ? fmt::format("{} ({})", address.name, address.email) : address.text());
    }
    const std::string list = join(names, ", ");
    return list.empty() ? list : fmt::format("- {}: {}\n", label, markup::escape(list, markup::Place::cell));
}

void write_head(const Letter& letter, Draft& draft) {
    draft.heading(1, markup::escape(letter.subject, markup::Place::heading));
    std::string lines = address_line("From", {&letter.from, 1}) + address_line("To", letter.to) +
                        address_line("Cc", letter.cc) + address_line("Bcc", letter.bcc);
    if (!letter.sent_by.email.empty() && letter.sent_by.email != letter.from.email) {
        lines += address_line("Sent by", {&letter.sent_by, 1});
    }
    lines += letter.time ? fmt::format("- Date: {}\n", to_rfc3339(*letter.time)) : "";
    std::vector<Address> files;
    files.reserve(letter.enclosures.size());
    for (const Enclosure& enclosure : letter.enclosures) {
        files.push_back({.name = enclosure.name});
    }
    draft.block(lines + address_line("Attachments", files));
}

void write_body(const Letter& letter, const Body& body, Draft& draft) {
    // Every turn repeats its speaker.
    const Voice sender{.author = {.name = std::string(utf8_prefix(letter.from.name, max_name_bytes)),
                                  .email = std::string(utf8_prefix(letter.from.email, max_name_bytes))},
                       .time = letter.time};
    for (const Segment& segment : split_body(body, sender)) {
        const auto& [author, time, relayed] = segment.voice;
        const std::string& name = author.name.empty() ? author.email : author.name;
        std::string label = name.empty() ? "" : name + ": ";
        if (relayed) {
            label = name.empty() ? "Quoted: " : name + " (quoted): ";
        }
        draft.turn({.speaker = {.name = name,
                                .native_id = author.email,
                                .role = relayed ? Role::other : letter.role,
                                .relayed = relayed},
                    .time = time},
                   label, segment.words);
    }
}

/// Copies a part of an attachment into its message: its headings go under the attachment's, and its turns are
/// relayed.
void copy_part(const Part& part, Draft& draft) {
    constexpr int levels_down = 2;
    const std::string_view markdown = part.markdown;
    auto mark = part.source_map.begin();
    auto turn = part.turns.begin();
    Fence fence;
    for (std::size_t offset = 0; offset < markdown.size();) {
        for (; mark != part.source_map.end() && mark->start <= offset; ++mark) {
            draft.locate(mark->location);
        }
        if (turn != part.turns.end() && turn->label_start <= offset) {
            Turn copy = *turn;
            copy.speaker.relayed = true;
            copy.speaker.role = copy.speaker.role == Role::owner ? Role::other : copy.speaker.role;
            draft.turn(std::move(copy), Span{turn->label_start, turn->span.start}.of(markdown),
                       turn->span.of(markdown));
            offset = (turn++)->span.end + 1;
            continue;
        }
        const std::string_view line = next_line(markdown, offset);
        const int level = fence ? 0 : heading_level(line);
        if (!fence) {
            fence = Fence::opened_by(line);
        } else if (fence.is_closed_by(line)) {
            fence = {};
        }
        draft.verbatim(level == 0 ? "" : std::string(std::min(levels_down, 6 - level), '#'));
        draft.verbatim(level == 0 ? line : line.substr(line.find('#')));
    }
    draft.verbatim(markdown.ends_with('\n') ? "" : "\n");
    draft.verbatim(fence ? std::string(fence.length, fence.mark) + "\n" : "");
    draft.boundary();
}

/// Returns why its text is missing, if it is.
std::string write_enclosure(const Enclosure& enclosure, ConvertOptions options, Draft& draft) {
    if (--options.limits.archive_depth < 0) {
        return "It lies inside more attachments than `limits.archive_depth` allows.";
    }
    bool started = false;
    Draft inner([&](const Description& /*unused*/, const Part& part) {
        if (!std::exchange(started, true)) {
            draft.heading(2, "Attachment: " + markup::escape(enclosure.name, markup::Place::heading));
            draft.verbatim("\n");
        }
        copy_part(part, draft);
    });
    const Result<void> outcome = attempt([&] {
        enclosure.convert(options, inner);
        inner.finish();
    });
    draft.locate({});
    for (const std::string& warning : inner.description().warnings) {
        draft.warn(fmt::format("{}: {}", enclosure.name, warning));
    }
    for (const std::string& tool : inner.toolwork().tools) {
        credit(draft, tool);
    }
    draft.toolwork().revisit = std::max(draft.toolwork().revisit, inner.toolwork().revisit);
    std::ranges::move(inner.description().attachments, std::back_inserter(draft.description().attachments));
    if (outcome) {
        return started ? "" : "It has no text.";
    }
    const ErrorCode code = outcome.error().code;
    if (code == ErrorCode::interrupted || code == ErrorCode::store || code == ErrorCode::io) {
        throw Failure(outcome.error());  // Not the attachment's fault.
    }
    return outcome.error().problem;
}

}  // namespace

void describe(const Letter& letter, Description& description) {
    description.title = letter.subject;
    description.time = letter.time;
    description.time_source = letter.time ? TimeSource::metadata : TimeSource::none;
    description.author = Role::other;  // To attach a file is not to have written it.
    set_addresses(description.metadata, "from", {&letter.from, 1}, false);
    set_addresses(description.metadata, "to", letter.to, true);
    set_addresses(description.metadata, "cc", letter.cc, true);
    set_addresses(description.metadata, "bcc", letter.bcc, true);
    if (!letter.message_id.empty()) {
        description.metadata["message_id"] = {.values = {letter.message_id}};
    }
}

void write_letter(const Letter& letter, const ConvertOptions& options, Draft& draft) {
    for (const std::string& warning : letter.warnings) {
        draft.warn(warning);
    }
    write_head(letter, draft);
    for (const Body& body : letter.bodies) {
        write_body(letter, body, draft);
    }
    std::vector<Attachment>& attachments = draft.description().attachments;
    for (const Enclosure& enclosure : letter.enclosures) {
        const std::size_t index = attachments.size();
        attachments.push_back({.name = enclosure.name});
        std::string note = write_enclosure(enclosure, options, draft);
        attachments[index].note = std::move(note);
    }
}

void convert_attached(std::string_view name, Stream& bytes, const ConvertOptions& options, Draft& draft) {
    const Converter& converter = *require(choose_converter(name, bytes));
    // Most are logos and snapshots, at seconds each.
    if (converter.find_tools != nullptr && !media_of(options).reads_attachments) {
        fail(ErrorCode::unavailable,
             "Attached pictures and recordings go to no converter unless convert.attached_media is true.");
    }
    converter.convert({.name = name, .bytes = bytes, .options = options}, draft);
}

}  // namespace recount::mail
