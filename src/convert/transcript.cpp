#include "convert/transcript.hpp"

#include <limits>

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "convert/conversation.hpp"
#include "convert/markup.hpp"

namespace recount {
namespace {

void set_unless_empty(Json& json, std::string_view key, const std::string& text) {
    if (!text.empty()) {
        json.set(key, text);
    }
}

void set_if_true(Json& json, std::string_view key, bool value) {
    if (value) {
        json.set(key, true);
    }
}

Json encode_attachment(const Attachment& attachment) {
    Json json = Json::object({{"name", attachment.name}});
    set_unless_empty(json, "note", attachment.note);
    set_unless_empty(json, "path", attachment.path);
    return json;
}

void convert_transcript(const Input& input, Draft& draft) {
    JsonParser parser;
    const auto next_line = [&] { return input.bytes.read_line(std::numeric_limits<std::size_t>::max()); };
    TranscriptHead head = decode_head(require(parser.parse(next_line())));
    draft.description() = {.title = one_line(plain_words(head.title)),
                           .author = Role::other,
                           .metadata = std::move(head.metadata)};
    ConversationWriter writer(draft);
    for (std::string_view line = next_line(); !line.empty(); line = next_line()) {
        Message message = decode_message(require(parser.parse(line)));
        if (message.time) {
            writer.move_to(*message.time);
        }
        writer.write({.speaker = message.speaker, .time = message.time, .activity = message.activity},
                     message.text);
        write_attachments(message, draft);
    }
}

}  // namespace

std::string encode_line(const TranscriptHead& head) {
    Json fields = Json::object();
    for (const auto& [name, field] : head.metadata) {
        fields.set(name,
                   field.is_list || field.values.empty() ? Json(field.values) : Json(field.values.front()));
    }
    return Json::object({{"title", head.title}, {"metadata", fields}}).text() + "\n";
}

std::string encode_line(const Message& message) {
    const Speaker& speaker = message.speaker;
    Json json = Json::object({{"key", message.key}, {"role", name_of(speaker.role)}});
    set_unless_empty(json, "speaker", speaker.name);
    set_unless_empty(json, "speaker_id", speaker.native_id);
    if (message.time) {
        json.set("time", message.time->unix_ms).set("offset", message.time->offset_minutes);
    }
    set_if_true(json, "relayed", speaker.relayed);
    set_if_true(json, "activity", message.activity);
    set_if_true(json, "copy", message.is_copy);
    json.set("text", message.text);
    if (!message.attachments.empty()) {
        json.set("attachments", Json::array_of(message.attachments, encode_attachment));
    }
    return json.text() + "\n";
}

TranscriptHead decode_head(JsonValue line) {
    TranscriptHead head{.title = line["title"].scalar()};
    for (const auto& [name, value] : line["metadata"].members()) {
        Field& field = head.metadata[std::string(name)];
        field.is_list = value.kind() == JsonValue::Kind::array;
        for (const JsonValue item : field.is_list ? value.items() : std::vector{value}) {
            field.values.push_back(item.scalar());
        }
    }
    return head;
}

Message decode_message(JsonValue line) {
    Message message{.key = line["key"].scalar(),
                    .speaker = {.name = line["speaker"].scalar(),
                                .native_id = line["speaker_id"].scalar(),
                                .role = from_name<Role>(line["role"].text()).value_or(Role::other),
                                .relayed = line["relayed"].is_true()},
                    .text = line["text"].scalar(),
                    .activity = line["activity"].is_true(),
                    .is_copy = line["copy"].is_true()};
    if (const auto instant = line["time"].integer()) {
        message.time = {.unix_ms = *instant,
                        .offset_minutes = static_cast<std::int32_t>(line["offset"].integer().value_or(0))};
    }
    for (const JsonValue item : line["attachments"].items()) {
        message.attachments.push_back(
            {.name = item["name"].scalar(), .note = item["note"].scalar(), .path = item["path"].scalar()});
    }
    return message;
}

void write_attachments(Message& message, Draft& draft) {
    if (message.attachments.empty()) {
        return;
    }
    std::vector<std::string> names;
    for (Attachment& attachment : message.attachments) {
        names.push_back(attachment.name);
        draft.description().attachments.push_back(std::move(attachment));
    }
    const std::string& sender = message.speaker.name;
    const std::string line =
        fmt::format("{}{}{}: {}", attached_word, sender.empty() ? "" : " by ", sender, join(names, ", "));
    draft.block(markup::escape(one_line(plain_words(line))));
}

const Converter transcript_converter{.name = "transcript", .convert = convert_transcript};

}  // namespace recount
