#include <set>

#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/telegram/chats.hpp"

namespace recount {
namespace {

std::optional<Marker> recognise_telegram(const Probe& probe) {
    static const RE2 chat_type(
        R"re("type"\s*:\s*"(?:(?:personal|bot)_chat|saved_messages|(?:private|public)_(?:group|supergroup|channel))")re");
    const std::string_view head = probe.head;
    if (probe.extension != "json" || !trim(head).starts_with('{')) {
        return std::nullopt;
    }
    const bool has_chat =
        has_json_keys(head, {"messages"}) &&
        (RE2::PartialMatch(head, chat_type) || has_json_keys(head, {"date_unixtime", "from_id"}));
    // In a full export, contacts and sessions can fill the head before the first chat.
    const bool is_full = file_name(probe.name).starts_with("result") &&
                         (has_json_keys(head, {"personal_information", "user_id"}) ||
                          has_json_keys(head, {"about", "list", "date_unixtime"}));
    if (!has_chat && !is_full) {
        return std::nullopt;
    }
    static const RE2 link(R"re("(?:photo|file)"\s*:\s*"(\w+)/)re");
    std::set<std::string> folders;
    std::string folder;
    for (absl::string_view rest = head; RE2::FindAndConsume(&rest, link, &folder);) {
        folders.insert(folder);
    }
    return Marker{.root = folder_of(probe.name),
                  .kind = "chats",
                  .reason = "holds Telegram's chats",
                  .names = {folders.begin(), folders.end()}};
}

class TelegramPlanner final : public Planner {
public:
    explicit TelegramPlanner(const Export& found) : files_(found) {
        for (const ExportFile file : found.files()) {
            if (!file.kind.empty()) {
                linked_folders_.insert(file.names.begin(), file.names.end());
            }
        }
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        // A `photos` or `files` folder could be anyone's, unless a chat links into it or Telegram chose a
        // name.
        static const RE2 media(
            R"((?:chats/chat_\d+/)?(?:photos|files|video_files|voice_messages|round_video_messages|stickers|contacts|profile_pictures|stories)/[^/]+)");
        static const RE2 viewer(
            R"(export_results\.html|(?:chats/chat_\d+/)?messages\d*\.html|(?:css|js|images|lists)/[^/]+)");
        static const RE2 own_folder(R"((?i)(?:Chat|Data)Export|Telegram)");
        if (!file.kind.empty() && !file.path.contains('/')) {
            return Plan::read("chats", [this](Stream& bytes, RecordSink& sink) {
                telegram::read_chats(files_, bytes, sink);
            });
        }
        const bool is_own = RE2::PartialMatch(file_name(files_.root()), own_folder) ||
                            linked_folders_.contains(first_step(file.path)) ||
                            file.path.starts_with("chats/") || file.path.contains('@');
        if (is_own && RE2::FullMatch(file.path, media)) {
            return Plan::linked("media", file.path);
        }
        if (has_viewer_ && RE2::FullMatch(file.path, viewer)) {
            return Plan::skip("viewer", std::string(is_html_twin));
        }
        return std::nullopt;
    }

private:
    const Export& files_;
    bool has_viewer_ = files_.has("export_results.html") || files_.has("messages.html");
    std::set<std::string_view> linked_folders_;
};

}  // namespace

extern const Family telegram_family{
    .name = "telegram_export", .recognise = recognise_telegram, .open = open_planner<TelegramPlanner>};

}  // namespace recount
