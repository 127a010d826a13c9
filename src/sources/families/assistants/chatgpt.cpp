#include <algorithm>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/assistants/chatgpt_conversations.hpp"

namespace recount {
namespace assistants {
namespace {

std::optional<Marker> recognise_chatgpt(const Probe& probe) {
    const std::string_view folder = folder_of(probe.name);
    if (is_nameless_media(probe)) {
        return Marker{.root = folder, .kind = "media", .reason = "is media under the ID of a ChatGPT file"};
    }
    if (probe.extension == "json" && has_record_keys(probe.head, {"mapping"}) &&
        has_json_keys(probe.head, {"message"}) &&
        (has_json_keys(probe.head, {"parent"}) || has_json_keys(probe.head, {"author", "content_type"}))) {
        return Marker{
            .root = folder, .kind = "conversations", .reason = "holds conversations with a mapping"};
    }
    return std::nullopt;
}

bool is_chatgpt_context(std::string_view path) {
    return file_name(path) == asset_names_file || file_name(path) == "user.json";
}

class ChatGptPlanner final : public Planner {
public:
    explicit ChatGptPlanner(const Export& found) : files_(found) {
        JsonParser parser;
        const JsonValue user = found.read_json("user.json", parser);
        has_user_ = user["id"] && user["email"].kind() != JsonValue::Kind::missing;
        is_whole_ = has_user_ || found.has("chat.html") || found.has("export_manifest.json");
        has_conversations_ = std::ranges::any_of(found.files(), [](ExportFile file) {
            return file.kind == "conversations" && !file.path.contains('/');
        });
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        if (!has_conversations_) {
            return std::nullopt;
        }
        // One that is empty, or damaged at its start, is known by its neighbours.
        const bool is_part = file.path.starts_with("conversations-") && file.path.ends_with(".json") &&
                             file.path.size() == std::string_view("conversations-000.json").size();
        if (file.kind == "conversations" || is_part) {
            return Plan::read("conversations", [this](Stream& bytes, RecordSink& sink) {
                JsonFile(bytes, sink).each_record([&](const JsonRecord& record) {
                    read_chatgpt_conversation(record.value, files_, sink);
                });
            });
        }
        if (file.path == "chat.html") {
            return Plan::skip("conversations", std::string(is_html_twin));
        }
        if (file.path == asset_names_file) {
            return Plan::skip("files", std::string(is_context_data));
        }
        if (is_account_file(file.path)) {
            return Plan::skip("account", std::string(is_account_data));
        }
        return files_.plan(file);
    }

private:
    [[nodiscard]] bool is_account_file(std::string_view path) const {
        return is_among(path,
                        "export_manifest.json message_feedback.json model_comparisons.json "
                        "shared_conversations.json library_files.json") ||
               (has_user_ && path == "user.json") ||
               (is_whole_ && is_among(path, "user_settings.json ads.json"));
    }

    ChatGptFiles files_;
    bool has_user_ = false;
    bool is_whole_ = false;  ///< Rather than one file of it, in a folder of other things.
    bool has_conversations_ = false;
};

}  // namespace
}  // namespace assistants

extern const Family chatgpt_family{.name = "chatgpt_export",
                                   .recognise = assistants::recognise_chatgpt,
                                   .is_context = assistants::is_chatgpt_context,
                                   .open = open_planner<assistants::ChatGptPlanner>};

}  // namespace recount
