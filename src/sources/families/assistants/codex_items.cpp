#include "sources/families/assistants/codex_items.hpp"

#include "base/text.hpp"
#include "sources/families/assistants/agent_logs.hpp"

namespace recount::assistants {
namespace {

constexpr std::string_view codex_wrappers =
    "environment_context user_instructions turn_aborted skill user_shell_command user_action "
    "subagent_notification permissions collaboration_mode recommended_plugins hook_prompt goal_context "
    "codex_internal_context";

/// Those that end in "_begin", "_end" or "_delta" repeat items too.
constexpr std::string_view bookkeeping_events =
    "token_count task_started task_complete turn_started turn_complete turn_aborted turn_diff item_started "
    "context_compacted thread_settings_applied thread_goal_updated thread_name_updated thread_rolled_back "
    "entered_review_mode exited_review_mode sub_agent_activity guardian_assessment view_image_tool_call "
    "dynamic_tool_call_request dynamic_tool_call_response undo_started undo_completed plan_update "
    "agent_reasoning_section_break session_configured background_event stream_error warning";

void add_to_codex_prompt(Prompt& prompt, std::string_view text) {
    constexpr std::string_view request = "## My request for Codex:";
    text = trim(text);
    if (text.starts_with("# AGENTS.md") || text.starts_with("Warning: apply_patch was requested via")) {
        prompt.inject(text);
        return;
    }
    // An editor puts the open files above the prompt.
    if (const std::size_t at = text.find(request); text.starts_with("# ") && at != std::string_view::npos) {
        prompt.inject(text.substr(0, at));
        text.remove_prefix(at + request.size());
    }
    const bool frames_picture =
        text == "</image>" || text == "<image>" || (text.starts_with("<image name=") && text.ends_with('>'));
    prompt.add(frames_picture ? "" : text, codex_wrappers);
}

/// `content` is a string or a list of blocks.
void add_prompt(JsonValue content, Turns& turns) {
    Prompt prompt;
    add_to_codex_prompt(prompt, content.text());
    for (const JsonValue block : content.items()) {
        add_to_codex_prompt(prompt, block["text"].text());
    }
    turns.add(Role::system, prompt.injected);
    turns.add(Role::owner, prompt.typed);
    for (const JsonValue block : content.items()) {
        if (ascii_lower(block["type"].text()).ends_with("image")) {
            turns.attach(Role::owner, embedded(block["path"] ? file_name(block["path"].text()) : "image"));
        }
    }
}

/// Arguments and results are often JSON in a string.
JsonValue unpacked(JsonValue value, JsonParser& parser) {
    return value.text().starts_with('{') ? parser.parse(value.text()).value_or(value) : value;
}

void add_response_item(JsonValue item, Turns& turns, RecordSink& sink) {
    const std::string_view type = item["type"].text();
    const std::string_view role = item["role"].text();
    JsonParser parser;
    if (role == "user") {
        add_prompt(item["content"], turns);
    } else if (type == "message" || !role.empty()) {
        turns.add(role == "assistant" ? Role::assistant : Role::system, text_in(item["content"]));
    } else if (type == "agent_message") {
        turns.add(Role::system, text_in(item["content"]));
    } else if (type.ends_with("_output")) {
        const JsonValue inner = unpacked(item["output"], parser);
        turns.add(Role::tool, text_in(inner["output"].text().empty() ? item["output"] : inner));
    } else if (type.ends_with("_call")) {
        JsonValue arguments = item["revised_prompt"];
        for (const std::string_view key : {"action", "input", "arguments"}) {
            arguments = item[key] ? item[key] : arguments;
        }
        turns.add(Role::tool, tool_call(first_text(item, {"name", "type"}), unpacked(arguments, parser)));
    } else if (!is_among(type, "ghost_snapshot compaction compaction_summary")) {
        sink.leave_out_unknown(type);
    }
}

void add_event(JsonValue event, Turns& turns, RecordSink& sink) {
    const std::string_view type = event["type"].text();
    if (type == "user_message") {
        add_prompt(event["message"], turns);
        for (const JsonValue path : event["local_images"].items()) {
            turns.attach(Role::owner, embedded(file_name(path.text())));
        }
        for (std::size_t count = event["images"].items().size(); count > 0; --count) {
            turns.attach(Role::owner, embedded("image"));
        }
    } else if (type == "agent_message") {
        turns.add(Role::assistant, event["message"].text());
    } else if (type == "agent_reasoning" || type == "agent_reasoning_raw_content") {
        turns.add(Role::thinking, event["text"].text());
    } else if (type == "error") {
        turns.add(Role::system, event["message"].text());
    } else if (!type.ends_with("_begin") && !type.ends_with("_end") && !type.ends_with("_delta") &&
               !is_among(type, bookkeeping_events)) {
        sink.leave_out_unknown(type);
    }
}

/// A turn for each thought, because that is how events repeat them.
std::vector<Message> thoughts_of(JsonValue item) {
    std::vector<Message> thoughts;
    for (const std::string_view key : {"summary", "content", "summary_text", "raw_content"}) {
        for (const JsonValue thought : item[key].items()) {
            Turns turns("Codex");
            turns.add(Role::thinking, text_in(thought));
            thoughts.append_range(turns.take());
        }
    }
    return thoughts;
}

}  // namespace

CodexItem read_codex_item(std::string_view type, JsonValue payload, RecordSink& sink) {
    const bool is_completed = type == "event_msg" && payload["type"].text() == "item_completed";
    const JsonValue item = is_completed ? payload["item"] : payload;
    const std::string_view item_type = item["type"].text();
    const Channel logged = type == "event_msg" ? Channel::event : Channel::item;
    const Channel channel = is_completed ? Channel::completed_item : logged;
    if (item_type == "reasoning" || item_type == "Reasoning") {
        return {.channel = channel, .turns = thoughts_of(item)};
    }
    Turns turns("Codex");
    if (is_completed) {
        // Its other types repeat the calls of tools.
        if (item_type == "UserMessage") {
            add_prompt(item["content"], turns);
        } else if (item_type == "AgentMessage") {
            turns.add(Role::assistant, text_in(item["content"]));
        }
    } else if (type == "response_item") {
        add_response_item(item, turns, sink);
    } else if (type == "event_msg") {
        add_event(item, turns, sink);
    } else if (!is_among(type, "turn_context compacted world_state inter_agent_communication_metadata")) {
        sink.leave_out_unknown(type);
    }
    return {.channel = channel, .turns = turns.take()};
}

}  // namespace recount::assistants
