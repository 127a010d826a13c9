#include "sources/families/telegram/chats.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/records.hpp"

namespace recount::telegram {
namespace {

/// Older files have a bare number for "user4711".
std::string sender_id(JsonValue id) {
    return id.kind() == JsonValue::Kind::number ? "user" + id.scalar() : id.scalar();
}

/// Joins the pieces of the text. The address behind a link's words is kept beside them.
void read_text(JsonValue record, Message& message) {
    const JsonValue text = record[record["text"] ? "text" : "text_entities"];
    message.text = text.text();
    for (const JsonValue piece : text.items()) {
        message.text += piece.kind() == JsonValue::Kind::object ? piece["text"].text() : piece.text();
        if (piece["href"]) {
            message.attachments.push_back({.name = piece["href"].scalar(), .note = "It is a link."});
        }
    }
    if (const JsonValue poll = record["poll"]) {
        message.text += poll["question"].text();
        for (const JsonValue answer : poll["answers"].items()) {
            message.text += fmt::format("\n- {}", answer["text"].text());
        }
    }
}

void read_attachments(const Export& files, JsonValue record, Message& message) {
    for (const std::string_view field : {"photo", "file"}) {
        const std::string_view path = record[field].text();
        const std::string_view name = record["file_name"].text();
        if (path.starts_with('(')) {
            message.attachments.push_back(
                {.name = std::string(name.empty() ? field : name), .note = "It is not in the export."});
        } else if (!path.empty()) {
            message.attachments.push_back(files.attachment(path));
        }
    }
    if (const JsonValue place = record["location_information"]) {
        const std::string name = fmt::format("location {} {} {}", place["latitude"].scalar(),
                                             place["longitude"].scalar(), record["place_name"].text());
        message.attachments.push_back({.name = one_line(name), .note = "It is a place."});
    }
    if (const JsonValue contact = record["contact_information"]) {
        const std::string name =
            fmt::format("contact {} {}", contact["first_name"].text(), contact["last_name"].text());
        message.attachments.push_back({.name = one_line(name), .note = "It is a contact card."});
    }
}

class ResultReader {
public:
    ResultReader(const Export& files, Stream& bytes, RecordSink& sink)
        : files_(files), file_(bytes, sink), sink_(sink) {}

    void read() {
        Chat single;
        file_.each_member(
            [&](std::string_view key) { return read_section(key) || read_member(key, single); });
        finish(single);
    }

private:
    struct Chat {
        std::string id;
        std::string type;
        std::string name;
        /// Messages that precede the chat's ID or type, as in a file that was saved with sorted keys.
        std::vector<std::string> waiting;
        Conversation conversation;
    };

    bool read_section(std::string_view key) {
        if (key == "personal_information") {
            file_.one_record([&](const JsonRecord& person) {
                owner_id_ = person["user_id"] ? "user" + person["user_id"].scalar() : "";
            });
            return true;
        }
        if (key == "chats" || key == "left_chats") {
            file_.each_member([&](std::string_view inner) { return inner == "list" && read_list(); });
            return true;
        }
        if (key != "about" && key != "id" && key != "type" && key != "name" && key != "messages") {
            sink_.leave_out(fmt::format("the section \"{}\"", utf8_prefix(key, 60)));
        }
        return false;
    }

    bool read_list() {
        if (!file_.stream().enter('[')) {
            return false;
        }
        while (file_.stream().next_item()) {
            Chat chat;
            file_.each_member([&](std::string_view key) { return read_member(key, chat); });
            finish(chat);
        }
        return true;
    }

    bool read_member(std::string_view key, Chat& chat) {
        if (key == "id" || key == "type" || key == "name") {
            std::string& field = key == "id" ? chat.id : key == "type" ? chat.type : chat.name;
            file_.one_record([&](const JsonRecord& record) { field = record.value.scalar(); });
            return true;
        }
        if (key == "messages") {
            describe(chat);
            file_.each_record([&](const JsonRecord& record) {
                if (chat.id.empty() || chat.type.empty()) {
                    chat.waiting.emplace_back(record.bytes);
                } else {
                    read_message(chat, record.value);
                }
            });
        }
        return key == "messages";
    }

    void finish(Chat& chat) {
        describe(chat);
        JsonParser parser;
        for (const std::string& bytes : chat.waiting) {
            sink_.guard([&] { read_message(chat, require(parser.parse(bytes))); });
        }
        sink_.add(chat.conversation, {});
    }

    void describe(Chat& chat) const {
        // People, small groups and channels are numbered apart. A supergroup is a channel.
        const bool is_channel = chat.type.ends_with("channel") || chat.type.ends_with("supergroup");
        const std::string_view space = is_channel                     ? "channel"
                                       : chat.type.ends_with("group") ? "group"
                                                                      : "user";
        const std::string_view untitled = chat.type == "saved_messages" ? "Saved messages" : "Telegram chat";
        chat.conversation = {
            .id = fmt::format("chat/{}{}", space, chat.id.empty() ? "/" + chat.name : chat.id),
            .head = {.title = chat.name.empty() ? std::string(untitled) : chat.name},
            .owner_is_unknown = owner_id_.empty() && space != "user"};
        set_field(chat.conversation.head.metadata, "chat_type", chat.type);
    }

    [[nodiscard]] bool is_owner(const Chat& chat, const Speaker& sender) const {
        if (!owner_id_.empty()) {
            return sender.native_id == owner_id_;
        }
        // A chat between two has the ID and the name of the other party.
        const bool is_pair = (chat.type == "personal_chat" || chat.type == "bot_chat") && !chat.id.empty() &&
                             !sink_.is_owner(chat.name);
        const bool is_other_party = sender.native_id.empty() || sender.native_id == "user" + chat.id ||
                                    (!chat.name.empty() && sender.name == chat.name);
        return chat.type == "saved_messages" || (is_pair && !is_other_party);
    }

    [[nodiscard]] Speaker speaker_of(const Chat& chat, JsonValue record) const {
        // The name is null where the author's account is gone.
        if (const JsonValue author = record["forwarded_from"]; author.kind() != JsonValue::Kind::missing) {
            return {.name = author ? author.scalar() : "Forwarded", .relayed = true};
        }
        Speaker sender{.name = record["from"].scalar(), .native_id = sender_id(record["from_id"])};
        sender.role = is_owner(chat, sender) ? Role::owner : Role::other;
        sender.name = sender.name.empty() ? sender.native_id : sender.name;
        return sender;
    }

    void read_message(const Chat& chat, JsonValue record) {
        const std::string_view type = record["type"].text();
        if (chat.id == "777000" || chat.type == "verification_codes") {
            sink_.leave_out("messages of the chats that send login codes");
        } else if (type == "service") {
            sink_.leave_out("notices");
        } else if (type != "message") {
            sink_.leave_out_unknown(type);
        } else {
            add_message(chat, record);
        }
    }

    void add_message(const Chat& chat, JsonValue record) {
        if (!record["id"]) {
            fail(ErrorCode::bad_input, "A message has no ID.");
        }
        Message message{.speaker = speaker_of(chat, record), .time = epoch_time(record["date_unixtime"])};
        if (!message.time) {
            message.time = parse_time(record["date"].text(), sink_.local_zone());
            message.is_copy = true;  // So that an export which states the instant wins.
        }
        read_text(record, message);
        read_attachments(files_, record, message);
        if (trim(message.text).empty() && message.attachments.empty()) {
            sink_.leave_out("messages without text");
        }
        message.key = key_of({record["id"].scalar(), message.text});
        sink_.add(chat.conversation, std::move(message));
    }

    const Export& files_;
    JsonFile file_;
    RecordSink& sink_;
    std::string owner_id_;
};

}  // namespace

void read_chats(const Export& files, Stream& bytes, RecordSink& sink) {
    ResultReader(files, bytes, sink).read();
}

}  // namespace recount::telegram
