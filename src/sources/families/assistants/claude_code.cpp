#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/assistants/agent_logs.hpp"

namespace recount {
namespace assistants {
namespace {

constexpr std::string_view wrappers =
    "command-name command-message command-args command-contents local-command-stdout local-command-stderr "
    "local-command-caveat system-reminder task-notification ide_opened_file ide_selection ide_diagnostics "
    "bash-input bash-stdout bash-stderr bash-notification user-prompt-submit-hook session-start-hook "
    "teammate-message";

constexpr std::string_view bookkeeping =
    "progress file-history-snapshot file-history-delta queue-operation permission-mode mode agent-name "
    "agent-color agent-setting last-prompt tag pr-link frame-link started result relocated worktree-state "
    "bridge-session atis-latch attribution-snapshot content-replacement";

bool is_log_line(JsonValue line) {
    const std::string_view type = line["type"].text();
    if (type == "user" || type == "assistant") {
        return line["message"]["content"] && (line["sessionId"] || line["uuid"]);
    }
    return (type == "summary" && line["leafUuid"]) || type == "file-history-snapshot" ||
           (is_among(type, "queue-operation permission-mode attachment") && line["sessionId"]);
}

std::optional<Marker> recognise_claude_code(const Probe& probe) {
    if (file_name(probe.name) == "history.jsonl" &&
        has_json_keys(probe.head, {"display", "pastedContents"})) {
        return Marker{
            .root = folder_of(probe.name), .kind = "history", .reason = "lists Claude Code's prompts"};
    }
    // A first prompt with a picture can be longer than the head.
    if (!has_line(probe, is_log_line) && !(probe.extension == "jsonl" && probe.head.starts_with('{') &&
                                           has_record_keys(probe.head, {"parentUuid", "isSidechain"}))) {
        return std::nullopt;
    }
    return Marker{.root = before_folder(probe.name, "projects").value_or(folder_of(probe.name)),
                  .kind = "log",
                  .reason = "is the log of a Claude Code session"};
}

void add_to_prompt(Prompt& prompt, std::string_view text) {
    text = trim(text);
    if (text.starts_with("Caveat: The messages below were generated") ||
        text.starts_with("This session is being continued from a previous conversation")) {
        prompt.inject(text);
        return;
    }
    if (text.starts_with("[Request interrupted")) {
        const std::size_t end = std::min(text.find(']'), text.size() - 1) + 1;
        prompt.inject(text.substr(0, end));
        text.remove_prefix(end);
    }
    prompt.add(text, wrappers);
}

/// What was typed after a slash command.
void move_arguments(Prompt& prompt) {
    constexpr std::string_view opening = "<command-args>";
    constexpr std::string_view closing = "</command-args>";
    const std::size_t start = prompt.injected.find(opening);
    const std::size_t end = prompt.injected.find(closing, start);
    if (end != std::string::npos && prompt.injected.starts_with("<") &&
        prompt.injected.contains("<command-name>")) {
        const std::string arguments =
            prompt.injected.substr(start + opening.size(), end - start - opening.size());
        prompt.typed = trim(fmt::format("{}\n\n{}", trim(arguments), prompt.typed));
        prompt.injected.erase(start, end + closing.size() - start);
    }
}

bool is_machine_written(JsonValue line) {
    const std::string_view origin = line["origin"]["kind"].text();
    return line["isMeta"].is_true() || line["isCompactSummary"].is_true() ||
           line["commandMode"].text() == "task-notification" ||
           (!origin.empty() && !is_among(origin, "human user cli"));
}

class LogReader {
public:
    LogReader(std::string_view path, RecordSink& sink)
        : sink_(sink),
          is_subagent_(file_name(path).starts_with("agent-") && before_folder(path, "subagents")),
          stem_(file_stem(path)) {}

    void read(JsonValue line) {
        const std::string_view type = line["type"].text();
        Turns turns("Claude");
        if (type == "user") {
            add_prompt(line, line["message"]["content"], turns);
        } else if (type == "assistant") {
            const bool is_notice =
                line["isApiErrorMessage"].is_true() || line["message"]["model"].text() == "<synthetic>";
            const Role role = is_notice ? Role::system : Role::assistant;
            add_blocks(content_of(line["message"]["content"]), role, turns, sink_,
                       [&](std::string_view text) { turns.add(role, text); });
        } else if (type == "attachment") {
            if (line["attachment"]["type"].text() == "queued_command") {
                add_prompt(line, line["attachment"]["prompt"], turns);
            }
        } else if (type == "system") {
            turns.add(Role::system, line["content"].text());
        } else if (is_among(type, "custom-title ai-title summary")) {
            names_[std::string(type)] = first_text(line, {"customTitle", "aiTitle", "summary"});
        } else if (!is_among(type, bookkeeping)) {
            sink_.leave_out_unknown(type);
        }
        write(line, turns.take());
    }

    /// The names that a session was given go into its metadata.
    void finish() {
        const auto found = sessions_.find(session_id_);
        for (const char* type : {"summary", "ai-title", "custom-title"}) {
            if (found != sessions_.end() && !names_[type].empty()) {
                set_field(found->second.conversation.head.metadata, "session_name", names_[type]);
                sink_.add(found->second.conversation, {});
            }
        }
    }

private:
    struct Session {
        Conversation conversation;
        std::string folder;
        bool has_prompt = false;
    };

    static JsonValue content_of(JsonValue content) {
        if (!content) {
            fail(ErrorCode::bad_input, "A message has no content.");
        }
        return content;
    }

    [[nodiscard]] bool is_sidechain(JsonValue line) const {
        return is_subagent_ || line["isSidechain"].is_true();
    }

    void add_prompt(JsonValue line, JsonValue content, Turns& turns) {
        if (is_sidechain(line) || is_machine_written(line) || is_machine_written(line["attachment"])) {
            add_blocks(content_of(content), Role::system, turns, sink_,
                       [&](std::string_view text) { turns.add(Role::system, text); });
            return;
        }
        Prompt prompt;
        Turns others("Claude");
        add_blocks(content_of(content), Role::owner, others, sink_,
                   [&](std::string_view text) { add_to_prompt(prompt, text); });
        move_arguments(prompt);
        std::vector<Attachment> pictures;
        for (Message& other : others.take()) {
            turns.add(other.speaker.role, other.text);
            pictures.append_range(other.attachments);
        }
        turns.add(Role::system, prompt.injected);
        turns.add(Role::owner, prompt.typed);
        for (Attachment& picture : pictures) {
            turns.attach(Role::owner, std::move(picture));
        }
    }

    Session& session_of(JsonValue line) {
        if (line["sessionId"] || session_id_.empty()) {
            session_id_ = "session/" + (line["sessionId"] ? line["sessionId"].scalar() : stem_);
        }
        // A line that says where it was copied from belongs there.
        const JsonValue origin = line["forkedFrom"]["sessionId"];
        std::string id = origin ? "session/" + origin.scalar() : session_id_;
        const bool is_agent = is_subagent_ || (is_sidechain(line) && line["agentId"]);
        if (is_agent) {
            id += "/" + (line["agentId"] ? "agent-" + line["agentId"].scalar() : stem_);
        }
        const auto [found, is_new] = sessions_.try_emplace(id);
        Session& session = found->second;
        if (is_new) {
            session.conversation = {.id = id, .shares_keys = true, .subproduct = is_agent ? "subagents" : ""};
        }
        if (session.folder.empty()) {
            session.folder = line["cwd"].text();
            set_field(session.conversation.head.metadata, "project", session.folder);
            set_field(session.conversation.head.metadata, "branch", line["gitBranch"].text());
        }
        return session;
    }

    void write(JsonValue line, std::vector<Message> turns) {
        if (turns.empty()) {
            return;
        }
        Session& session = session_of(line);
        const std::string uuid = line["uuid"].scalar();
        const std::string_view time = line["timestamp"].text();
        const Role asker = session.conversation.subproduct.empty() ? Role::owner : Role::system;
        for (std::size_t index = 0; index < turns.size(); ++index) {
            Message& turn = turns[index];
            const std::string place = fmt::format("{} {}", index, name_of(turn.speaker.role));
            turn.key = uuid.empty() ? repeats_.key_of({session.conversation.id, time, place, turn.text})
                                    : key_of({uuid, place, turn.text});
            turn.time = parse_time(time.empty() ? line["attachment"]["timestamp"].text() : time);
            if (!session.has_prompt) {
                session.has_prompt = turn.speaker.role == asker && !turn.text.empty();
                session.conversation.head.title =
                    session_title(session.folder, session.has_prompt ? std::string_view(turn.text) : "");
            }
            sink_.add(session.conversation, std::move(turn));
        }
    }

    RecordSink& sink_;
    bool is_subagent_;
    std::string stem_;
    std::string session_id_;  ///< Of the last line that had one.
    std::map<std::string, Session> sessions_;
    std::map<std::string, std::string> names_;  ///< By the type of their line.
    Repeats repeats_;
};

/// Output that was too long for the log.
Plan plan_tool_result(std::string id) {
    return Plan::read("tool_results", [id = std::move(id)](Stream& bytes, RecordSink& sink) {
        std::string output = bytes.read_all(sink.options().limits.record_bytes);
        Turns turns("Claude");
        turns.add(Role::tool, decode_text(output));
        sink.add(Post{.id = id, .bytes = std::move(output), .messages = turns.take()});
    });
}

class ClaudeCodePlanner final : public Planner {
public:
    explicit ClaudeCodePlanner(const Export& found) : found_(found) {}

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        if (file.kind == "log") {
            return Plan::read(
                "sessions", [path = path_in(found_.root(), file.path)](Stream& bytes, RecordSink& sink) {
                    LogReader reader(path, sink);
                    each_json_line(bytes, sink, [&](const JsonRecord& line) { reader.read(line.value); });
                    reader.finish();
                });
        }
        const std::string_view folder = folder_of(file.path);
        const bool is_index = file_name(file.path) == "sessions-index.json";
        if (is_index || (file_name(file.path).starts_with("agent-") && file.path.ends_with(".meta.json"))) {
            return Plan::skip("bookkeeping", "It describes sessions, and holds nothing that was said.");
        }
        if (file_name(folder) == "tool-results" && found_.has(std::string(folder_of(folder)) + ".jsonl")) {
            const std::string id =
                fmt::format("session/{}/{}", file_name(folder_of(folder)), file_name(file.path));
            return is_among(file_extension(file.path), "txt json") ? plan_tool_result(id)
                                                                   : Plan::linked("tool_results", file.path);
        }
        // The name of a project's folder is its path, with dashes for slashes.
        if (file_name(folder) == "memory" && folder.starts_with("projects/-")) {
            return Plan::convert("memories", std::string(file.path), Role::assistant);
        }
        return plan_beside_logs(found_, file, "projects/");
    }

private:
    const Export& found_;
};

}  // namespace
}  // namespace assistants

extern const Family claude_code_family{.name = "claude_code",
                                       .recognise = assistants::recognise_claude_code,
                                       .open = open_planner<assistants::ClaudeCodePlanner>};

}  // namespace recount
