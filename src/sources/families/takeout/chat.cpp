#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/local_time.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

Speaker speaker_of(const Takeout& takeout, JsonValue user) {
    Speaker speaker{.name = user["name"].scalar(), .native_id = ascii_lower(user["email"].text())};
    if (takeout.owner_addresses.contains(speaker.native_id)) {
        speaker.role = Role::owner;
    }
    return speaker;
}

std::string title_of(const Takeout& takeout, std::string_view folder) {
    JsonParser parser;
    const JsonValue group = takeout.files.read_json(path_in(folder, "group_info.json"), parser);
    std::vector<std::string> others;
    for (const JsonValue member : group["members"].items()) {
        if (const Speaker speaker = speaker_of(takeout, member); speaker.role != Role::owner) {
            others.push_back(speaker.name);
        }
    }
    return group["name"] || others.empty() ? group["name"].scalar() : "Chat with " + join(others, ", ");
}

}  // namespace

void read_chat(const Takeout& takeout, ExportFile file, Stream& bytes, RecordSink& sink) {
    const std::string_view folder = folder_of(file.path);
    const Conversation conversation{.id = fmt::format("chat/{}", file_name(folder)),
                                    .head = {.title = title_of(takeout, folder)},
                                    .owner_is_unknown = takeout.owner_addresses.empty()};
    Repeats repeats;
    JsonFile(bytes, sink).each_record_under("messages", [&](const JsonRecord& record) {
        if (record["message_state"].text() == "DELETED") {
            sink.leave_out("deleted messages");
            return;
        }
        const std::string_view date = record[record["created_date"] ? "created_date" : "updated_date"].text();
        Message message{.speaker = speaker_of(takeout, record["creator"]),
                        .time = parse_local_time(date, sink),
                        .text = record["text"].scalar()};
        if (!message.time) {
            sink.warn("Some of its dates cannot be read, so those messages have no time.");
        }
        const std::string_view id = record["message_id"].text();
        message.key = repeats.key_of({id.empty() ? date : id, message.speaker.native_id, message.text});
        for (const JsonValue attached : record["attached_files"].items()) {
            message.attachments.push_back(takeout.files.attachment(
                path_in(folder, attached["export_name"].text()), attached["original_name"].text()));
        }
        sink.add(conversation, std::move(message));
    });
}

}  // namespace recount::takeout
