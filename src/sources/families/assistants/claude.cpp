#include <algorithm>

#include "base/text.hpp"
#include "sources/exports/family.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/assistants/claude_records.hpp"

namespace recount {
namespace assistants {
namespace {

std::optional<Marker> recognise_claude(const Probe& probe) {
    if (probe.extension != "json") {
        return std::nullopt;
    }
    const std::string_view folder = folder_of(probe.name);
    const std::string_view name = file_name(probe.name);
    const auto has = [&](std::initializer_list<std::string_view> keys) {
        return has_record_keys(probe.head, keys);
    };
    if (has({"chat_messages", "uuid"}) ||
        (has({"chat_messages"}) && has_json_keys(probe.head, {"sender", "uuid"}))) {
        return Marker{
            .root = folder, .kind = "conversations", .reason = "holds conversations with chat_messages"};
    }
    const std::string_view root =
        is_among(file_name(folder), "projects memories") ? folder_of(folder) : folder;
    if (has({"prompt_template", "name", "docs"}) || has({"prompt_template", "is_starter_project"})) {
        return Marker{.root = root, .kind = "projects", .reason = "holds projects with a prompt_template"};
    }
    if (has({"conversations_memory"}) || has({"project_memories"}) || has({"memory_files", "account_uuid"})) {
        return Marker{.root = root, .kind = "memories", .reason = "holds Claude's memories"};
    }
    if (name.starts_with("manifest") && has({"data_files"}) && has_json_keys(probe.head, {"export_url"})) {
        return Marker{.root = folder, .kind = "manifest", .reason = "lists the parts of a Claude export"};
    }
    if (name == "users.json" && has({"email_address", "uuid", "verified_phone_number"})) {
        return Marker{.root = folder, .kind = "users", .reason = "lists the users of a Claude export"};
    }
    if (is_among(name, "projects.json memories.json") && is_among(trim(probe.head), "[] {}")) {
        return Marker{.root = folder, .kind = "empty", .reason = "is an empty list of a Claude export"};
    }
    return std::nullopt;
}

bool is_claude_context(std::string_view path) {
    return file_name(path) == "users.json";
}

class ClaudePlanner final : public Planner {
public:
    explicit ClaudePlanner(const Export& found) {
        JsonParser parser;
        for (const JsonValue user : found.read_json("users.json", parser).items()) {
            const std::string id = user["uuid"].scalar();
            if (!id.empty() && (user["full_name"] || user["email_address"])) {
                users_[id] = {.id = id,
                              .name = std::string(first_text(user, {"full_name", "email_address"})),
                              .other_names = {user["email_address"].scalar()}};
            }
        }
        has_records_ = std::ranges::any_of(found.files(), [](ExportFile file) {
            return !file.path.contains('/') && is_among(file.kind, "conversations projects memories users");
        });
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        if (file.kind == "manifest") {
            return Plan::skip("manifest",
                              "It holds only links. Download the zip files that it lists, and ingest those.");
        }
        if (file.path == "users.json" && !users_.empty()) {
            return Plan::skip("account", std::string(is_context_data));
        }
        // Beside its users, a file is the export's even if it is damaged or has a new layout.
        const bool is_known_by_name = file.kind.empty() && !users_.empty();
        if (file.kind == "conversations" || (is_known_by_name && file.path == "conversations.json")) {
            return Plan::read("conversations", [this](Stream& bytes, RecordSink& sink) {
                read_claude_conversations(users_, bytes, sink);
            });
        }
        if (file.kind == "projects") {
            return Plan::read("projects", read_claude_projects);
        }
        if (file.kind == "memories") {
            return Plan::read("memories", [this](Stream& bytes, RecordSink& sink) {
                read_claude_memories(users_, bytes, sink);
            });
        }
        if (file.kind == "empty" && has_records_) {
            return Plan::skip(std::string(file_stem(file.path)), "It has no records.");
        }
        if (is_known_by_name && is_among(file.path, "projects.json memories.json")) {
            return Plan::convert(std::string(file_stem(file.path)), path_in("file", file.path), Role::other);
        }
        return std::nullopt;
    }

private:
    ClaudeUsers users_;
    bool has_records_ = false;
};

}  // namespace
}  // namespace assistants

extern const Family claude_family{.name = "claude_export",
                                  .recognise = assistants::recognise_claude,
                                  .is_context = assistants::is_claude_context,
                                  .open = open_planner<assistants::ClaudePlanner>};

}  // namespace recount
