#include "sources/families/assistants/claude_records.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "sources/families/assistants/turns.hpp"

namespace recount::assistants {
namespace {

/// For a team's export whose users.json is in a part that is not there.
bool starts_with_several_accounts(Stream& bytes) {
    static const RE2 account(R"re("account"\s*:\s*\{\s*"uuid"\s*:\s*"([^"]+)")re");
    absl::string_view rest = bytes.peek(std::size_t{4} << 20U);
    absl::string_view first;
    absl::string_view next;
    RE2::FindAndConsume(&rest, account, &first);
    while (RE2::FindAndConsume(&rest, account, &next)) {
        if (next != first) {
            return true;
        }
    }
    return false;
}

Speaker human_of(const std::string& account, const ClaudeUsers& users, bool is_team, const RecordSink& sink) {
    const auto user = account.empty() && !is_team ? users.begin() : users.find(account);
    Speaker human =
        user == users.end() ? Speaker{.name = account, .native_id = account} : user->second.speaker(sink);
    if (!is_team && users.empty()) {
        return {.role = Role::owner};
    }
    human.role = !is_team && user != users.end() ? Role::owner : human.role;
    return human;
}

std::vector<Message> claude_turns_of(JsonValue message, const Speaker& human, RecordSink& sink) {
    const std::string_view sender = message["sender"].text();
    if (sender != "human" && sender != "assistant") {
        sink.leave_out_unknown(sender);
        return {};
    }
    const Role role = sender == "human" ? Role::owner : Role::assistant;
    Turns turns("Claude");
    add_blocks(message["content"], role, turns, sink, [&](std::string_view text) { turns.add(role, text); });
    // It repeats the blocks, where there are any.
    if (!turns.has(role) && !turns.has(Role::tool) && !turns.has(Role::thinking)) {
        turns.add(role, message["text"].text());
    }
    std::vector<Message> pasted;
    for (const std::string_view list : {"attachments", "files"}) {
        for (const JsonValue file : message[list].items()) {
            const std::string name(file["file_name"].text().empty() ? "pasted text"
                                                                    : file["file_name"].text());
            const std::string_view content = file["extracted_content"].text();
            turns.attach(role, {.name = name, .note = content.empty() ? "It is not in the export." : ""});
            pasted.push_back({.speaker = {.name = name, .relayed = true}, .text = std::string(content)});
        }
    }
    std::vector<Message> all = turns.take();
    for (Message& turn : all) {
        turn.speaker = turn.speaker.role == Role::owner ? human : turn.speaker;
    }
    all.append_range(pasted);
    return all;
}

void read_conversation(JsonValue record, const Speaker& human, bool is_team, RecordSink& sink) {
    if (record["chat_messages"].kind() != JsonValue::Kind::array) {
        fail(ErrorCode::bad_input, "A conversation has no list of messages.");
    }
    const std::string id =
        record["uuid"]
            ? record["uuid"].scalar()
            : key_of({record["created_at"].text(), record["chat_messages"].first()["text"].text()});
    Conversation conversation{
        .id = "conversation/" + id, .head = {.title = record["name"].scalar()}, .owner_is_unknown = is_team};
    set_field(conversation.head.metadata, "summary", record["summary"].text());
    std::optional<Time> time = parse_time(record["created_at"].text());
    Repeats repeats;
    bool is_empty = true;
    for (const JsonValue message : record["chat_messages"].items()) {
        time = parse_time(message["created_at"].text()).or_else([&] { return time; });
        for (Message& turn : claude_turns_of(message, human, sink)) {
            turn.key = repeats.key_of({first_text(message, {"uuid", "created_at"}), turn.text});
            turn.time = time;
            sink.add(conversation, std::move(turn));
            is_empty = false;
        }
    }
    if (is_empty) {
        sink.leave_out("empty conversations");
    }
}

/// Its bytes are what it says, since the record around it holds other documents too.
void add_note(Post post, RecordSink& sink) {
    std::erase_if(post.messages, [](const Message& message) { return trim(message.text).empty(); });
    if (!post.messages.empty()) {
        const auto text_of = [](const Message& message) { return message.text; };
        post.bytes =
            Json::object({{"title", post.title}, {"texts", Json::array_of(post.messages, text_of)}}).text();
        sink.add(std::move(post));
    }
}

void read_project(JsonValue project, RecordSink& sink) {
    const std::string name = project["name"].scalar();
    const std::string id = fmt::format("project/{}", first_text(project, {"uuid", "name"}));
    const std::optional<Time> created = parse_time(project["created_at"].text());
    const std::optional<Time> revised = parse_time(project["updated_at"].text());
    Metadata metadata;
    set_field(metadata, "project", name);
    add_note({.id = id,
              .title = name,
              .revised = revised,
              .metadata = metadata,
              .messages = {{.time = created, .text = project["description"].scalar()},
                           {.speaker = {.name = "Instructions", .role = Role::system},
                            .time = created,
                            .text = project["prompt_template"].scalar()}}},
             sink);
    for (const JsonValue document : project["docs"].items()) {
        add_note(
            {.id = fmt::format("{}/{}", id, first_text(document, {"uuid", "filename"})),
             .title = document["filename"].scalar(),
             .revised = revised,
             .metadata = metadata,
             .messages = {{.time = parse_time(document["created_at"].text()).or_else([&] { return created; }),
                           .text = document["content"].scalar()}}},
            sink);
    }
}

}  // namespace

void read_claude_conversations(const ClaudeUsers& users, Stream& bytes, RecordSink& sink) {
    const bool is_team = users.size() > 1 || (users.empty() && starts_with_several_accounts(bytes));
    JsonFile(bytes, sink).each_record([&](const JsonRecord& record) {
        const Speaker human = human_of(record["account"]["uuid"].scalar(), users, is_team, sink);
        read_conversation(record.value, human, is_team, sink);
    });
}

void read_claude_projects(Stream& bytes, RecordSink& sink) {
    JsonFile(bytes, sink).each_record([&](const JsonRecord& project) {
        if (project["is_starter_project"].is_true()) {
            sink.leave_out("example projects that come with Claude");
        } else if (!project["uuid"] && !project["name"]) {
            fail(ErrorCode::bad_input, "A project has neither an ID nor a name.");
        } else {
            read_project(project.value, sink);
        }
    });
}

void read_claude_memories(const ClaudeUsers& users, Stream& bytes, RecordSink& sink) {
    JsonFile(bytes, sink).each_record([&](const JsonRecord& record) {
        const std::string account = record["account_uuid"].scalar();
        const auto user = users.find(account);
        const std::string title =
            user == users.end() ? "Claude's memory" : "Claude's memory of " + user->second.name;
        const auto add = [&](const std::string& id, JsonValue text, std::optional<Time> revised) {
            add_note({.id = fmt::format("memory/{}/{}", account, id),
                      .title = title,
                      .revised = revised,
                      .messages = {{.speaker = {.name = "Claude", .role = Role::assistant},
                                    .time = revised,
                                    .text = text.scalar()}}},
                     sink);
        };
        add("conversations", record["conversations_memory"], {});
        for (const auto& [project, text] : record["project_memories"].members()) {
            add(fmt::format("project/{}", project), text, {});
        }
        for (const JsonValue file : record["memory_files"].items()) {
            add("file/" + file["path"].scalar(), file["content"], parse_time(file["updated_at"].text()));
        }
    });
}

}  // namespace recount::assistants
