#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/slack/workspace.hpp"

namespace recount::slack {
namespace {

constexpr std::string_view spoken_subtypes =
    "bot_message me_message file_share file_comment thread_broadcast reply_broadcast slackbot_response "
    "document_comment_root";

/// Slack's own words, although it files them under the user who set them off.
bool is_notice(std::string_view subtype) {
    return subtype.starts_with("channel_") || subtype.starts_with("group_") ||
           subtype.starts_with("sh_room_") ||
           is_among(subtype,
                    "bot_add bot_remove bot_enable bot_disable pinned_item unpinned_item reminder_add "
                    "reminder_delete tombstone huddle_thread file_mention joiner_notification "
                    "app_conversation_join tabbed_canvas_updated");
}

/// In the markup of `text`, for a message that has blocks alone.
void append_blocks(std::string& text, JsonValue block) {
    const std::string_view type = block["type"].text();
    if (type == "user" || type == "channel") {
        text +=
            fmt::format("<{}{}>", type == "user" ? '@' : '#', first_text(block, {"user_id", "channel_id"}));
    } else if (type == "link") {
        text += fmt::format("<{}|{}>", block["url"].text(), block["text"].text());
    } else {
        text.append(block["text"].text()).append(block["text"]["text"].text());
    }
    for (const std::string_view list : {"blocks", "elements", "fields"}) {
        for (const JsonValue inner : block[list].items()) {
            append_blocks(text, inner);
        }
    }
    if (is_among(type, "section header mrkdwn rich_text_section rich_text_quote rich_text_preformatted")) {
        text += '\n';
    }
}

std::string markup_of(JsonValue message) {
    std::string text = message["text"].scalar();
    if (message["comment"]["comment"]) {
        return message["comment"]["comment"].scalar();
    }
    // Until 2018 Slack wrote "@wren uploaded a file: …" in the sender's name.
    if (message["file"] && text.starts_with("<@") && text.contains(" a file: <")) {
        return message["file"]["initial_comment"]["comment"].scalar();
    }
    if (text.empty()) {
        append_blocks(text, message);
    }
    return text;
}

Speaker speaker_of(JsonValue message, const Workspace& workspace, const RecordSink& sink) {
    const std::string_view id = (message["comment"]["user"] ? message["comment"] : message)["user"].text();
    if (id.empty() || message["subtype"].text() == "bot_message") {
        const std::string_view name = first_text(message, {"username"}).empty()
                                          ? message["bot_profile"]["name"].text()
                                          : message["username"].text();
        // A bot can post under any name, the owner's too.
        return {.name = std::string(name.empty() ? first_text(message, {"bot_id", "user"}) : name),
                .native_id = message["bot_id"].scalar(),
                .relayed = true};
    }
    const auto known = workspace.users.find(id);
    return known != workspace.users.end()
               ? known->second.person.speaker(sink)
               : user_of(id, message["user_profile"], message["user_profile"]).person.speaker(sink);
}

/// By name alone: their addresses can hold access tokens.
std::vector<Attachment> files_of(JsonValue message) {
    std::vector<Attachment> files;
    for (const JsonValue file : message["file"] ? std::vector{message["file"]} : message["files"].items()) {
        files.push_back({.name = std::string(first_text(file, {"name", "title", "id"})),
                         .note = "It is not in the export, which only links to files."});
    }
    std::erase_if(files, [](const Attachment& file) { return file.name.empty(); });
    return files;
}

/// A shared message or a bot's card. Nothing for the preview of a link.
std::string markup_of_card(JsonValue card) {
    const bool is_message = card["is_share"].is_true() || card["is_msg_unfurl"].is_true();
    if (!is_message && (card["from_url"] || card["original_url"])) {
        return {};
    }
    std::string text;
    for (const std::string_view key : {"pretext", "title", "text"}) {
        text.append(text.empty() || card[key].text().empty() ? "" : "\n").append(card[key].text());
    }
    return text.empty() ? card["fallback"].scalar() : text;
}

void read_message(const Workspace& workspace, const Conversation& channel, JsonValue record,
                  RecordSink& sink) {
    const std::string ts = record["ts"].scalar();
    const std::optional<Time> time = epoch_time(record["ts"]);
    if (!time) {
        fail(ErrorCode::bad_input, "A message has no ts.");
    }
    const bool is_system = is_notice(record["subtype"].text());
    const Speaker speaker = is_system ? Speaker{.role = Role::system} : speaker_of(record, workspace, sink);
    const std::string markup = markup_of(record);
    // The key has mentions by ID, so that somebody's new name makes no new message.
    sink.add(channel, {.key = key_of({ts, plain_text(markup, {})}),
                       .speaker = speaker,
                       .time = time,
                       .text = plain_text(markup, workspace),
                       .attachments = files_of(record)});
    for (const JsonValue card : record["attachments"].items()) {
        const std::string quoted = markup_of_card(card);
        const std::string_view author = first_text(card, {"author_name", "author_subname"});
        sink.add(channel,
                 {.key = key_of({ts, "card", plain_text(quoted, {})}),
                  .speaker = {.name = author.empty() && speaker.relayed ? speaker.name : std::string(author),
                              .relayed = true},
                  .time = time,
                  .text = plain_text(quoted, workspace)});
    }
}

}  // namespace

User user_of(std::string_view id, JsonValue user, JsonValue profile) {
    const auto or_else = [](std::string_view first, std::string_view second) {
        return first.empty() ? second : first;
    };
    const std::string_view handle = user["name"].text();
    const std::string_view display_name = profile["display_name"].text();
    const std::string_view real_name = or_else(user["real_name"].text(), profile["real_name"].text());
    const std::string_view mention = or_else(or_else(display_name, handle), or_else(real_name, id));
    return {.person = {.id = std::string(id),
                       .name = std::string(or_else(real_name, mention)),
                       .other_names = {std::string(handle), std::string(display_name),
                                       profile["email"].scalar()}},
            .mention = std::string(mention)};
}

void read_day(const Workspace& workspace, const Conversation& channel, Stream& bytes, RecordSink& sink) {
    JsonFile(bytes, sink).each_record([&](const JsonRecord& record) {
        const std::string_view type = record["type"].text();
        const std::string_view subtype = record["subtype"].text();
        if (!type.empty() && type != "message") {
            sink.leave_out_unknown(type);
        } else if (is_among(subtype, "message_changed message_deleted message_replied")) {
            sink.leave_out("notices of edits and deletions");
        } else if (subtype.empty() || is_among(subtype, spoken_subtypes) || is_notice(subtype)) {
            read_message(workspace, channel, record.value, sink);
        } else {
            sink.leave_out_unknown(subtype);
        }
    });
}

}  // namespace recount::slack
