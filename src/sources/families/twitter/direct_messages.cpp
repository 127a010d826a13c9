#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/families/twitter/archive.hpp"

namespace recount::twitter {
namespace {

Message direct_message_of(const Archive& archive, JsonValue sent) {
    const std::string id = sent["id"].scalar();
    const std::string sender = sent["senderId"].scalar();
    Message message{.key = id,
                    .speaker = !sender.empty() && sender == archive.owner.native_id
                                   ? archive.owner
                                   : Speaker{.name = sender, .native_id = sender},
                    .time = parse_time(sent["createdAt"].text()),
                    .text = with_links(unescape_chat(sent["text"].text()), sent["urls"]),
                    .attachments = archive.message_media.of(id)};
    for (const JsonValue address :
         message.attachments.empty() ? sent["mediaUrls"].items() : std::vector<JsonValue>()) {
        message.attachments.push_back(
            archive.files.attachment(fmt::format("{}-{}", id, file_name(address.text()))));
    }
    return message;
}

void read_conversation(const Archive& archive, JsonFile& file, RecordSink& sink) {
    Conversation conversation{.head = {.title = "Direct messages on X"},
                              .order = Conversation::Order::newest_first,
                              .owner_is_unknown = archive.owner.native_id.empty()};
    std::vector<Message> waiting;  // For the ID, should it follow them.
    const auto add_waiting = [&] {
        for (Message& message :
             conversation.id.empty() ? std::vector<Message>() : std::exchange(waiting, {})) {
            sink.add(conversation, std::move(message));
        }
    };
    file.each_member([&](std::string_view key) {
        if (key == "conversationId") {
            file.one_record([&](const JsonRecord& id) { conversation.id = "messages/" + id.value.scalar(); });
        } else if (key == "messages") {
            file.each_record([&](const JsonRecord& entry) {
                for (const auto& [type, body] : entry.value.members()) {
                    if (type == "messageCreate" || type == "welcomeMessageCreate") {
                        waiting.push_back(direct_message_of(archive, body));
                    } else {
                        sink.leave_out(fmt::format("events of the type \"{}\"", utf8_prefix(type, 60)));
                    }
                }
                add_waiting();
            });
        }
        return key == "conversationId" || key == "messages";
    });
    add_waiting();
    if (!waiting.empty()) {
        sink.reject({.problem = "A conversation has no ID."});
    }
}

}  // namespace

std::int64_t read_direct_messages(const Archive& archive, Stream& bytes, RecordSink& sink) {
    JsonFile file(bytes, sink);
    JsonStream& json = file.stream();
    json.skip_past('=');
    std::int64_t count = 0;
    // One conversation can be most of the file, so its messages are streamed too.
    for (const bool is_list = json.enter('['); is_list && json.next_item(); ++count) {
        file.each_member([&](std::string_view type) {
            if (type == "dmConversation") {
                read_conversation(archive, file, sink);
            } else {
                sink.leave_out_unknown(type);
            }
            return type == "dmConversation";
        });
    }
    return count;
}

}  // namespace recount::twitter
