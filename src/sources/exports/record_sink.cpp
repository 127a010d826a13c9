#include "sources/exports/record_sink.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "convert/conversation.hpp"
#include "convert/markup.hpp"

namespace recount {
namespace {

void write_post(Post& post, Draft& draft) {
    const Message& first = post.messages.front();
    draft.description() = {.title = one_line(plain_words(post.title)),
                           .time = first.time,
                           .time_source = first.time ? TimeSource::metadata : TimeSource::none,
                           .author = first.speaker.role,
                           .metadata = std::move(post.metadata)};
    const std::string heading =
        post.heading.empty() ? draft.description().title : one_line(plain_words(post.heading));
    draft.heading(1, markup::escape(heading, markup::Place::heading));
    for (Message& message : post.messages) {
        // Words that are passed on say whose they are; the owner's own need no label.
        const std::string name = one_line(plain_words(message.speaker.name));
        const bool has_label = message.speaker.role != Role::owner && !name.empty();
        draft.turn({.speaker = message.speaker, .time = message.time, .activity = message.activity},
                   has_label ? name + ": " : "", plain_words(std::move(message.text)));
        write_attachments(message, draft);
    }
    for (std::string& detail : post.details) {
        draft.block(markup::escape(plain_words(std::move(detail))));
    }
}

}  // namespace

void RecordSink::add(Post post) {
    if (post.messages.empty()) {
        post.messages.emplace_back();
    }
    for (Message& message : post.messages) {
        message.time = message.time.transform([&](Time time) { return options().localised(time); });
    }
    Record record{.id = std::move(post.id),
                  .bytes = std::move(post.bytes),
                  .revised = post.revised,
                  .is_partial = post.is_partial};
    record.write = [post = std::move(post)](std::string_view /*bytes*/, Draft& draft) mutable {
        write_post(post, draft);
    };
    add(std::move(record));
}

void RecordSink::add_activity(std::string_view product, Message message, std::string_view subproduct) {
    // The day is UTC's, so that a document's identity depends neither on options nor on the export's format.
    const std::string day = message.time ? to_iso_date({.unix_ms = message.time->unix_ms}) : "undated";
    message.activity = true;
    add({.id = fmt::format("activity/{}/{}", fold_case(product), day),
         .head = {.title = std::string(product)},
         .order = Conversation::Order::by_time,
         .subproduct = std::string(subproduct)},
        std::move(message));
}

void RecordSink::leave_out_unknown(std::string_view type) {
    leave_out(type.empty() ? "records without a type"
                           : fmt::format("records of the unknown type \"{}\"", utf8_prefix(type, 60)));
}

void RecordSink::guard(const std::function<void()>& read) {
    throw_if_stopped();
    if (const Result<void> done = attempt([&] { read(); }); !done) {
        if (is_fatal(done.error())) {
            throw Failure(done.error());
        }
        reject(done.error());
    }
}

const Zone& RecordSink::local_zone() {
    if (!options().is_zone_given) {
        warn(
            "Its times state no zone, and were taken as UTC. Give yours with --timezone, such as "
            "Europe/Berlin.");
    }
    return options().zone;
}

bool is_fatal(const Error& error) {
    return error.code == ErrorCode::store || error.code == ErrorCode::interrupted;
}

void set_field(Metadata& metadata, std::string_view name, std::string_view value) {
    if (!value.empty()) {
        metadata[std::string(name)] = {.values = {std::string(value)}};
    }
}

void set_field(Metadata& metadata, std::string_view name, std::vector<std::string> values) {
    std::erase(values, "");
    if (!values.empty()) {
        metadata[std::string(name)] = {.values = std::move(values), .is_list = true};
    }
}

}  // namespace recount
