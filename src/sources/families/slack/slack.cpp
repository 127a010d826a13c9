#include <set>

#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/exports/family.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/slack/workspace.hpp"

namespace recount {
namespace slack {
namespace {

constexpr std::string_view user_lists = "org_users.json users.json";
constexpr std::string_view channel_lists = "channels.json groups.json dms.json mpims.json";

bool has_day_name(std::string_view path) {
    static const RE2 day(R"(\d{4}-\d\d-\d\d\.json)");
    return RE2::FullMatch(file_name(path), day);
}

std::optional<Marker> recognise(const Probe& probe) {
    static const RE2 timestamp(R"("ts"\s*:\s*"\d{9,10}\.\d+")");
    if (!has_day_name(probe.name) || !RE2::PartialMatch(probe.head, timestamp) ||
        !(has_record_keys(probe.head, {"ts", "text"}) ||
          has_record_keys(probe.head, {"ts", "type", "user"}))) {
        return std::nullopt;
    }
    // An organisation's export has each workspace in teams/<name>, and their users above them.
    const bool is_in_organisation = file_name(folder_of(probe.name, 3)) == "teams";
    return Marker{.root = folder_of(probe.name, is_in_organisation ? 4 : 2),
                  .kind = "day",
                  .reason = "holds a day of Slack messages"};
}

bool is_context(std::string_view path) {
    return is_among(file_name(path), user_lists) || is_among(file_name(path), channel_lists);
}

class SlackPlanner final : public Planner {
public:
    explicit SlackPlanner(const Export& found) {
        std::set<std::string_view> folders;
        for (const ExportFile file : found.files()) {
            const std::string_view above = folder_of(file.path, 2);
            if (file.kind == "day" && (above.empty() || folder_of(above) == "teams")) {
                folders.insert(folder_of(file.path));
                workspace_folders_.insert(above);
            }
        }
        read_lists(found, user_lists, &SlackPlanner::add_user);
        read_lists(found, channel_lists, &SlackPlanner::add_channel);
        for (const std::string_view folder : folders) {
            channels_.try_emplace(std::string(folder), channel_of(file_name(folder), file_name(folder)));
        }
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        if (const auto channel = channels_.find(folder_of(file.path)); channel != channels_.end()) {
            const Conversation& conversation = channel->second;
            if (has_day_name(file.path)) {
                return Plan::read(conversation.subproduct,
                                  [this, &conversation](Stream& bytes, RecordSink& sink) {
                                      read_day(workspace_, conversation, bytes, sink);
                                  });
            }
            if (file_name(file.path) == "canvas_in_the_conversation.json") {
                return Plan::skip("canvases", "It only links to a canvas, which is not in the export.");
            }
        }
        if (lists_.contains(file.path)) {
            return Plan::skip("workspace", std::string(is_context_data));
        }
        if (workspace_folders_.contains(folder_of(file.path)) && !lists_.empty() &&
            is_among(file_name(file.path),
                     "integration_logs.json canvases.json lists.json file_conversations.json "
                     "huddle_transcripts.json content_flags.json")) {
            return Plan::skip("workspace", "It holds logs or links to files, and no messages.");
        }
        return std::nullopt;
    }

private:
    using AddItem = void (SlackPlanner::*)(JsonValue, std::string_view path);

    void read_lists(const Export& found, std::string_view names, AddItem add) {
        JsonParser parser;
        for (const std::string_view folder : workspace_folders_) {
            for (const std::string_view name : split(names, ' ')) {
                const std::string path = path_in(folder, name);
                const JsonValue list = found.read_json(path, parser);
                // Other programs' files have these names too.
                if (list.kind() != JsonValue::Kind::array ||
                    (list.first() && list.first()["id"].text().empty())) {
                    continue;
                }
                lists_.insert(path);
                for (const JsonValue item : list.items()) {
                    (this->*add)(item, path);
                }
            }
        }
    }

    void add_user(JsonValue user, std::string_view /*path*/) {
        workspace_.users[user["id"].scalar()] = user_of(user["id"].text(), user, user["profile"]);
    }

    static Conversation channel_of(std::string_view id, std::string_view name) {
        return {.id = path_in("channel", id),
                .head = {.title = "#" + std::string(name)},
                .order = Conversation::Order::by_time,
                .owner_is_unknown = true,
                .subproduct = "channels"};
    }

    void add_channel(JsonValue listed, std::string_view path) {
        const std::string_view name = first_text(listed, {"name", "id"});
        Conversation channel = channel_of(first_text(listed, {"id", "name"}), name);
        if (path.ends_with("dms.json") || path.ends_with("mpims.json")) {
            std::vector<std::string> members;
            for (const JsonValue member : listed["members"].items()) {
                const auto user = workspace_.users.find(member.text());
                members.push_back(user == workspace_.users.end() ? member.scalar()
                                                                 : user->second.person.name);
            }
            channel.head.title =
                (members.empty() ? "Direct messages" : "Direct messages: ") + join(members, ", ");
            channel.subproduct = "direct_messages";
        } else {
            set_field(channel.head.metadata, "channel", name);
            workspace_.channel_names[listed["id"].scalar()] = name;
        }
        channels_[path_in(folder_of(path), listed["id"].text())] = channel;
        channels_[path_in(folder_of(path), name)] = std::move(channel);
    }

    Workspace workspace_;
    std::set<std::string_view> workspace_folders_{""};
    std::set<std::string, std::less<>> lists_;
    std::map<std::string, Conversation, std::less<>> channels_;  ///< By their folders.
};

}  // namespace
}  // namespace slack

extern const Family slack_family{.name = "slack_export",
                                 .recognise = slack::recognise,
                                 .is_context = slack::is_context,
                                 .open = open_planner<slack::SlackPlanner>};

}  // namespace recount
