#include <algorithm>
#include <set>

#include <re2/re2.h>

#include "base/decode.hpp"
#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/whatsapp/chat.hpp"
#include "sources/families/whatsapp/lines.hpp"

namespace recount {
namespace whatsapp {
namespace {

/// The chat's name, from that of its file or, on iOS, of its folder.
std::string chat_name_of(std::string_view path) {
    const std::string_view name = file_name(path);
    return chat_name_in(name.starts_with("_chat") ? file_name(folder_of(path)) : name);
}

/// Logs have "INFO", "kernel" or "sshd[12]" where a chat has a name or a telephone number.
bool could_be_person(std::string_view sender) {
    const auto is_code = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '.' || c == '-'; };
    const auto is_level = [](std::string_view word) { return group_of(word) == "log_level"; };
    return !sender.contains(" - ") && sender.find_first_of("[]=/_") == std::string_view::npos &&
           !std::ranges::all_of(sender, is_code) && std::ranges::none_of(split(sender, ' '), is_level);
}

/// What the start of a file shows.
struct Sample {
    int entries = 0;
    int spoken = 0;
    bool has_own_words = false;  ///< WhatsApp's: a placeholder, or a mark before a notice.
    bool looks_like_log = false;
    std::set<std::string> senders;
    std::vector<std::string> files;

    void add(const Entry& entry) {
        const Content content = content_of(entry);
        ++entries;
        has_own_words = has_own_words || content.omits_file || !content.file.empty() ||
                        entry.text.contains("\u200E") ||
                        (content.is_notice && entry.text.contains("end-to-end encrypted"));
        const bool has_log_stamp = (entry.is_year_first && entry.separator == '-') ||
                                   (!entry.is_bracketed && entry.clock.second != 0);
        looks_like_log = looks_like_log || has_log_stamp;
        if (!entry.sender.empty()) {
            ++spoken;
            looks_like_log = looks_like_log || !could_be_person(entry.sender);
            senders.insert(entry.sender);
        }
        if (!content.file.empty()) {
            files.push_back(content.file);
        }
    }

    [[nodiscard]] bool proves_chat() const {
        return (spoken > 0 && has_own_words) ||
               (!looks_like_log && senders.size() > 1 && spoken * 2 > entries);
    }
};

std::optional<Marker> recognise(const Probe& probe) {
    if (probe.extension != "txt") {
        return std::nullopt;
    }
    const std::string name = ascii_lower(file_name(probe.name));
    const bool is_named = name.starts_with("_chat") || !chat_name_in(file_name(probe.name)).empty();
    int lines_to_try = is_named ? 5 : 1;
    Sample sample;
    MemoryStream bytes(probe.head);
    TextStream text(bytes);
    for (std::string_view line = text.read_line(Family::head_bytes); !line.empty();
         line = text.read_line(Family::head_bytes)) {
        if (const auto entry = parse_line(trim(line))) {
            sample.add(*entry);
        } else if (sample.entries == 0 && !trim(line).empty() && --lines_to_try == 0) {
            break;
        }
    }
    const bool is_hinted = is_named || (name.contains("whatsapp") && sample.spoken > 0);
    if (sample.entries == 0 || (!is_hinted && !sample.proves_chat())) {
        return std::nullopt;
    }
    return Marker{.root = folder_of(probe.name),
                  .kind = "chat",
                  .reason = "has the dated lines of a WhatsApp chat",
                  .names = std::move(sample.files)};
}

class WhatsAppPlanner final : public Planner {
public:
    explicit WhatsAppPlanner(const Export& found)
        : files_(found), folder_chat_(chat_name_in(file_name(found.root()))) {
        for (const ExportFile file : found.files()) {
            if (!file.kind.empty() && !file.path.contains('/')) {
                attached_.insert(file.names.begin(), file.names.end());
            }
        }
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        static const RE2 own_name(R"([A-Z]{3}-\d{8}-WA\d+.*|0000\d{4}-.+)");
        if (file.path.contains('/')) {
            return std::nullopt;
        }
        if (!file.kind.empty()) {
            return Plan::read("chats", [this, file](Stream& bytes, RecordSink& sink) {
                read_chat(files_, file.path, chat_name_of(path_in(files_.root(), file.path)), bytes, sink);
            });
        }
        if (!folder_chat_.empty() || attached_.contains(file.path) || RE2::FullMatch(file.path, own_name)) {
            return Plan::linked("media", path_in(folder_chat_, file.path));
        }
        return std::nullopt;
    }

private:
    const Export& files_;
    std::string folder_chat_;  ///< Not empty where the folder is one chat's, and so all that lies in it.
    std::set<std::string_view> attached_;
};

}  // namespace
}  // namespace whatsapp

extern const Family whatsapp_family{.name = "whatsapp_chat",
                                    .recognise = whatsapp::recognise,
                                    .open = open_planner<whatsapp::WhatsAppPlanner>};

}  // namespace recount
