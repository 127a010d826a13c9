#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/assistants/agent_logs.hpp"
#include "sources/families/assistants/codex_items.hpp"

namespace recount {
namespace assistants {
namespace {

bool is_codex_line(JsonValue line) {
    return line["payload"]
               ? is_among(line["type"].text(), "session_meta response_item event_msg turn_context")
               : line["record_type"].text() == "state" && line.members().size() == 1;
}

bool is_bare_item(JsonValue line) {
    return line["type"].text() == "message" && line["role"] && line["content"];
}

std::optional<Marker> recognise_codex(const Probe& probe) {
    const std::string_view name = file_name(probe.name);
    if (name == "history.jsonl" && has_record_keys(probe.head, {"session_id", "ts", "text"})) {
        return Marker{.root = folder_of(probe.name), .kind = "history", .reason = "lists Codex's prompts"};
    }
    // The instructions in the first line can be longer than the head.
    const bool has_envelope = probe.extension == "jsonl" && probe.head.starts_with('{') &&
                              probe.head.substr(0, 200).contains("\"session_meta\"") &&
                              has_record_keys(probe.head, {"type", "payload"});
    if (!has_envelope && !has_line(probe, is_codex_line) &&
        !(name.starts_with("rollout-") && has_line(probe, is_bare_item))) {
        return std::nullopt;
    }
    return Marker{.root = before_folder(probe.name, "sessions").value_or(folder_of(probe.name)),
                  .kind = "log",
                  .reason = "is the rollout of a Codex session"};
}

/// Tells a message that is said again from one that is only logged again, in another channel.
class Echoes {
public:
    bool is_echo(const Message& turn, Channel channel) {
        std::string words = turn.text;
        std::erase_if(words, is_space);
        auto& counts = counts_[key_of({name_of(turn.speaker.role), words})];
        const int most = std::ranges::max(counts);
        return ++counts.at(std::to_underlying(channel)) <= most;
    }

private:
    std::map<std::string, std::array<int, 3>> counts_;
};

/// A fork replays its parent's history with new times and no IDs. So it joins the parent's conversation, and
/// a key is made of a message's words and of the prompts that led to it, which a replay leaves the same.
class RolloutReader {
public:
    RolloutReader(std::string_view path, RecordSink& sink) : sink_(sink), stem_(file_stem(path)) {}

    void read(JsonValue line) {
        const std::string_view type = line["type"].text();
        const JsonValue payload = line["payload"];
        // Before the envelope, only the first line had a time.
        if (const auto time = parse_time(line["timestamp"].text())) {
            time_ = time;
        }
        if (type == "session_meta" || (type.empty() && line["id"] && !line["role"])) {
            read_meta(payload ? payload : line);
        } else if (!line["record_type"]) {
            CodexItem item = payload ? read_codex_item(type, payload, sink_)
                                     : read_codex_item("response_item", line, sink_);
            for (Message& turn : item.turns) {
                if (!is_echo(turn, item.channel)) {
                    write(std::move(turn));
                }
            }
        }
    }

private:
    void read_meta(JsonValue meta) {
        is_subagent_ =
            is_subagent_ || meta["source"]["subagent"] || meta["thread_source"].text() == "subagent";
        const std::string id = meta["id"].scalar();
        if (!conversation_.id.empty() || id.empty() || (id == own_id_)) {
            return;
        }
        // Each further one at the top is an ancestor's.
        own_id_ = own_id_.empty() ? id : own_id_;
        const std::string parent = meta["forked_from_id"].scalar();
        root_id_ = parent.empty() ? id : parent;
        knows_start_ = parent.empty();
        folder_ = meta["cwd"].text();
        set_field(conversation_.head.metadata, "project", folder_);
        set_field(conversation_.head.metadata, "branch", meta["git"]["branch"].text());
    }

    bool is_echo(const Message& turn, Channel channel) {
        const Role role = turn.speaker.role;
        if (role == Role::tool) {
            return false;
        }
        const bool is_reply = role == Role::assistant || role == Role::thinking;
        if ((is_reply ? replies_ : prompts_).is_echo(turn, channel)) {
            return true;
        }
        if (role == Role::owner) {
            replies_ = {};
        } else if (role == Role::assistant) {
            prompts_ = {};
        }
        return false;
    }

    void begin() {
        // "rollout-2025-05-07T17-24-21-" comes before the ID.
        constexpr std::size_t id_offset = 28;
        const bool has_usual_name = stem_.size() > id_offset && stem_.starts_with("rollout-2");
        if (root_id_.empty()) {
            root_id_ = own_id_ = has_usual_name ? stem_.substr(id_offset) : stem_;
        }
        if (!time_ && has_usual_name) {
            time_ = parse_time(
                fmt::format("{}T{}", stem_.substr(8, 10), replace_all(stem_.substr(19, 8), "-", ":")),
                sink_.local_zone());
        }
        conversation_.id = "session/" + root_id_;
        conversation_.subproduct = is_subagent_ && own_id_ == root_id_ ? "subagents" : "";
        may_replay_ = own_id_ != root_id_ || !stem_.ends_with(own_id_);
    }

    void write(Message turn) {
        if (conversation_.id.empty()) {
            begin();
        }
        const bool is_prompt = turn.speaker.role == Role::owner;
        if (knows_start_ && !has_title_) {
            has_title_ = is_prompt && !turn.text.empty();
            conversation_.head.title = session_title(folder_, has_title_ ? std::string_view(turn.text) : "");
        }
        if (is_prompt) {
            turn.key = last_prompt_ = key_of({last_prompt_, one_line(turn.text)});
            repeats_ = {};
            // A subagent's prompts come from its parent.
            turn.speaker.role = is_subagent_ ? Role::system : Role::owner;
        } else {
            turn.key = repeats_.key_of({last_prompt_, name_of(turn.speaker.role), turn.text});
        }
        turn.time = time_;
        turn.is_copy = may_replay_;
        sink_.add(conversation_, std::move(turn));
    }

    RecordSink& sink_;
    std::string stem_;
    std::string own_id_;
    std::string root_id_;
    std::string folder_;
    Conversation conversation_;
    std::optional<Time> time_;
    std::string last_prompt_;  ///< Its key.
    Repeats repeats_;
    Echoes prompts_;
    Echoes replies_;
    bool is_subagent_ = false;
    bool may_replay_ = false;
    bool knows_start_ = true;  ///< If not, the title is left to the rollout that has it.
    bool has_title_ = false;
};

class CodexPlanner final : public Planner {
public:
    explicit CodexPlanner(const Export& found) : found_(found) {}

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        if (file.kind != "log") {
            return plan_beside_logs(found_, file, "sessions/");
        }
        return Plan::read("sessions", [file](Stream& bytes, RecordSink& sink) {
            RolloutReader reader(file.path, sink);
            each_json_line(bytes, sink, [&](const JsonRecord& line) { reader.read(line.value); });
        });
    }

private:
    const Export& found_;
};

}  // namespace
}  // namespace assistants

extern const Family codex_family{.name = "codex",
                                 .recognise = assistants::recognise_codex,
                                 .open = open_planner<assistants::CodexPlanner>};

}  // namespace recount
