#include "sources/families/assistants/chatgpt_conversations.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/families/assistants/turns.hpp"

namespace recount::assistants {
namespace {

using Node = std::pair<std::string_view, JsonValue>;

/// For a conversation that names no branch with a prompt as the one that is shown.
std::string_view newest_leaf(const std::vector<Node>& nodes) {
    std::set<std::string_view> parents;
    for (const auto& [id, node] : nodes) {
        parents.insert(node["parent"].text());
    }
    std::string_view leaf;
    double newest = 0;
    for (const auto& [id, node] : nodes) {
        const double time = node["message"]["create_time"].number().value_or(0);
        if (!parents.contains(id) && time >= newest) {
            leaf = id;
            newest = time;
        }
    }
    return leaf;
}

bool is_prompt(const Node& node) {
    return node.second["message"]["author"]["role"].text() == "user";
}

std::vector<Node> branch_to(std::string_view leaf, const std::vector<Node>& nodes) {
    std::unordered_map<std::string_view, JsonValue> unvisited(nodes.begin(), nodes.end());
    std::vector<Node> branch;
    // Each node is taken out as it is passed, so a cycle ends.
    for (auto node = unvisited.extract(leaf); node;
         node = unvisited.extract(node.mapped()["parent"].text())) {
        branch.emplace_back(node.key(), node.mapped());
    }
    std::ranges::reverse(branch);
    return branch;
}

std::vector<Node> shown_branch(JsonValue record, RecordSink& sink) {
    const std::vector<Node> nodes = record["mapping"].members();
    std::vector<Node> branch = branch_to(record["current_node"].text(), nodes);
    if (std::ranges::none_of(branch, is_prompt)) {
        branch = branch_to(newest_leaf(nodes), nodes);
    }
    const auto has_message = [](const Node& node) { return static_cast<bool>(node.second["message"]); };
    for (auto others = std::ranges::count_if(nodes, has_message) - std::ranges::count_if(branch, has_message);
         others > 0; --others) {
        sink.leave_out("messages that were edited or regenerated away");
    }
    return branch;
}

/// What ChatGPT shows for a mark: nothing for a citation, and the name for an entity or a link.
std::string shown_for(std::string_view mark) {
    const std::string separated = replace_all(mark, "\uE202", "\n");
    const std::vector<std::string_view> fields = split(separated, '\n');
    if (fields.size() > 1 && fields[0] == "entity") {
        JsonParser parser;
        const std::vector<JsonValue> items = parser.parse(fields[1]).value_or(JsonValue()).items();
        return items.size() > 1 ? items[1].scalar() : "";
    }
    if (fields.size() > 2 && fields[0] == "url") {
        return fields[2].contains("://") ? fmt::format("{} ({})", fields[1], fields[2])
                                         : std::string(fields[1]);
    }
    return {};
}

std::string without_marks(std::string_view text) {
    constexpr std::string_view opening = "\uE200";
    constexpr std::string_view closing = "\uE201";
    std::string plain;
    for (std::size_t start = text.find(opening); start != std::string_view::npos;
         start = text.find(opening)) {
        const std::size_t end = text.find(closing, start);
        if (end == std::string_view::npos) {
            break;
        }
        const std::string shown =
            shown_for(text.substr(start + opening.size(), end - start - opening.size()));
        plain += text.substr(0, start);
        text.remove_prefix(end + closing.size());
        if (shown.empty() && plain.ends_with(' ') &&
            (text.empty() || std::string_view(" \n.,").contains(text[0]))) {
            plain.pop_back();
        }
        plain += shown;
    }
    plain += text;
    // These bracket the words that a citation supports.
    for (const std::string_view mark : {"\uE203", "\uE204", "\uE206"}) {
        plain = plain.contains(mark) ? replace_all(plain, mark, "") : std::move(plain);
    }
    return plain;
}

Role role_of(JsonValue message) {
    const std::string_view author = message["author"]["role"].text();
    const std::string_view type = message["content"]["content_type"].text();
    const std::string_view recipient = message["recipient"].text();
    if (type == "thoughts" || type == "reasoning_recap") {
        return Role::thinking;
    }
    if (author == "system" || type.ends_with("_editable_context")) {
        return Role::system;
    }
    const bool is_speech = type.empty() || type == "text" || type == "multimodal_text";
    if (author == "tool" || !is_speech ||
        (author == "assistant" && !recipient.empty() && recipient != "all")) {
        return Role::tool;
    }
    if (message["metadata"]["is_visually_hidden_from_conversation"].is_true()) {
        return Role::system;
    }
    if (author == "user") {
        return Role::owner;
    }
    return author == "assistant" ? Role::assistant : Role::system;
}

void add_words(JsonValue content, Role role, Turns& turns, RecordSink& sink) {
    const auto add = [&](JsonValue text) {
        turns.add(role, role == Role::owner ? std::string(text.text()) : without_marks(text.text()));
    };
    for (const JsonValue part : content["parts"].items()) {
        const std::string_view type = part["content_type"].text();
        if (part.kind() != JsonValue::Kind::object || type == "audio_transcription") {
            add(type.empty() ? part : part["text"]);
        } else if (!type.ends_with("asset_pointer") && !part["asset_pointer"]) {
            sink.leave_out_unknown(type);
        }
    }
    for (const JsonValue thought : content["thoughts"].items()) {
        add(thought["summary"]);
        add(thought["content"]);
    }
    for (const std::string_view key : {"title", "url", "text", "result", "content", "user_profile",
                                       "user_instructions", "model_set_context"}) {
        add(content[key]);
    }
}

void attach_files(JsonValue message, Role role, const ChatGptFiles& files, Turns& turns) {
    // An uploaded picture is listed both ways.
    std::set<std::string_view> ids;
    const auto attach = [&](std::string_view pointer, std::string_view name) {
        if (!pointer.empty() && ids.insert(file_name(pointer)).second) {
            turns.attach(role, files.attachment(pointer, name));
        }
    };
    for (const JsonValue upload : message["metadata"]["attachments"].items()) {
        attach(upload["id"].text(), upload["name"].text());
    }
    for (const JsonValue part : message["content"]["parts"].items()) {
        attach(part["asset_pointer"].text(), {});
        attach(part["audio_asset_pointer"]["asset_pointer"].text(), {});
    }
}

std::vector<Message> turns_of(JsonValue message, const ChatGptFiles& files, RecordSink& sink) {
    constexpr std::string_view known_types =
        "text multimodal_text code execution_output tether_quote tether_browsing_display "
        "tether_browsing_code "
        "sonic_webpage system_error computer_output citable_code_output thoughts reasoning_recap "
        "user_editable_context model_editable_context app_pairing_content";
    const std::string_view type = message["content"]["content_type"].text();
    if (!type.empty() && !is_among(type, known_types)) {
        sink.leave_out_unknown(type);
        return {};
    }
    const Role role = role_of(message);
    Turns turns("ChatGPT");
    add_words(message["content"], role, turns, sink);
    attach_files(message, role, files, turns);
    return turns.take();
}

/// Of a conversation without one: its title can change, and how it began cannot.
std::string fallback_id(JsonValue record, const std::vector<Node>& branch) {
    const auto first = std::ranges::find_if(branch, is_prompt);
    return key_of({record["create_time"].scalar(),
                   first == branch.end() ? "" : text_in(first->second["message"]["content"]["parts"])});
}

}  // namespace

void read_chatgpt_conversation(JsonValue record, const ChatGptFiles& files, RecordSink& sink) {
    if (record["mapping"].kind() != JsonValue::Kind::object) {
        fail(ErrorCode::bad_input, "A conversation has no mapping of messages.");
    }
    const std::vector<Node> branch = shown_branch(record, sink);
    const std::string id(first_text(record, {"conversation_id", "id"}));
    Conversation conversation{.id = "conversation/" + (id.empty() ? fallback_id(record, branch) : id),
                              .head = {.title = record["title"].scalar()}};
    set_field(conversation.head.metadata, "model", record["default_model_slug"].text());
    std::optional<Time> time = epoch_time(record["create_time"]);
    bool is_empty = true;
    for (const auto& [node_id, node] : branch) {
        // A message without a time takes that of the one before it.
        time = epoch_time(node["message"]["create_time"]).or_else([&] { return time; });
        for (Message& turn : turns_of(node["message"], files, sink)) {
            turn.key = key_of({node_id, turn.text});
            turn.time = time;
            sink.add(conversation, std::move(turn));
            is_empty = false;
        }
    }
    if (is_empty) {
        sink.leave_out("empty conversations");
    }
}

}  // namespace recount::assistants
