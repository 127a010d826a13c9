#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/meta/entry.hpp"

namespace recount {
namespace meta {
namespace {

bool is_meta_context(std::string_view path) {
    const std::string_view stem = file_stem(path);
    return (stem == "start_here" || stem == "personal_information" || stem == "profile_information") &&
           (path.ends_with(".json") || path.ends_with(".html"));
}

/// Whether it lies in one of the folders that hold what was sent in a thread.
bool was_sent(std::string_view path) {
    return group_of(file_name(folder_of(path, 3))) == "box";
}

/// Which of the files under a root are one service's. Both can be unpacked into one folder.
class Territory {
public:
    Territory(Service service, const Export& found)
        : service_(service), other_(service == Service::instagram ? Service::facebook : Service::instagram) {
        bool is_shown = false;
        bool is_other_shown = false;
        for (const ExportFile file : found.files()) {
            is_shown = is_shown || shows_service(service_, file.path);
            is_other_shown = is_other_shown || shows_service(other_, file.path);
            is_whole_ = is_whole_ || (is_meta_context(file.path) && folder_of(file.path, 3).empty());
            has_encrypted_ = has_encrypted_ || file.kind == "encrypted";
            if (!file.kind.empty() ||
                (!file.names.empty() && kind_of(service, file.path).subproduct == "messages")) {
                proven_folders_.insert(first_step(file.path));
            }
        }
        // Threads outside a folder for activity could be either's.
        has_loose_files_ = !is_other_shown || (is_shown && service_ == Service::facebook);
    }

    [[nodiscard]] bool has(ExportFile file) const {
        const std::string_view top = first_step(file.path);
        const bool is_near = folder_of(file.path, 3).empty();
        if (is_in_activity_folder(service_, file.path) || (file.kind == "encrypted" && top == file.path) ||
            (is_near && !file.kind.empty() && shows_service(service_, file.path))) {
            return true;
        }
        if (!has_loose_files_ || shows_service(other_, file.path)) {
            return false;
        }
        if (top == file.path) {
            return top == "start_here.html" || top == "no-data.txt" || (top == "index.html" && is_whole_);
        }
        const std::string_view group = group_of(top);
        if (group == "common_folder") {
            return proven_folders_.contains(top) || is_media_folder(file.path) ||
                   (is_whole_ && could_be_ours(file.path));
        }
        return group == "own_folder" ||
               (proven_folders_.contains(top) && (group == "box" || top.contains('_')));
    }

private:
    [[nodiscard]] bool is_media_folder(std::string_view path) const {
        static const RE2 media(
            R"(media/(?:posts|stories|reels|profile|other|igtv|archived_posts|recently_deleted)/.+)");
        return has_encrypted_ ? folder_of(path) == "media"
                              : service_ == Service::instagram && RE2::FullMatch(path, media);
    }

    static bool could_be_ours(std::string_view path) {
        return path.ends_with(".json") || path.ends_with(".html") || path.ends_with("/no-data.txt") ||
               media_type_of(path) != MediaType::none;
    }

    Service service_;
    Service other_;
    bool is_whole_ = false;  ///< It has a profile or a front page.
    bool has_encrypted_ = false;
    bool has_loose_files_ = false;
    std::set<std::string_view> proven_folders_;
};

class MetaPlanner final : public Planner {
public:
    MetaPlanner(Service service, const Export& found)
        : territory_(service, found), account_(service, found, threads_in(found)) {}

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        const std::string extension = file_extension(file.path);
        if (!territory_.has(file)) {
            return std::nullopt;
        }
        if (file_name(file.path) == "no-data.txt") {
            return Plan::skip("account", "It marks a category without records.");
        }
        if (has_private_name(file.path)) {
            return Plan::skip("account", std::string(is_private_data));
        }
        if (was_sent(file.path) || (extension != "json" && extension != "html")) {
            return Plan::linked("media", file.path);
        }
        if (is_meta_context(file.path)) {
            return Plan::skip("account", std::string(is_context_data));
        }
        const std::string subproduct(
            file.kind == "encrypted" ? "messages" : kind_of(account_.service, file.path).subproduct);
        if (subproduct.empty()) {
            return Plan::skip("account",
                              "It holds settings, telemetry or a kind of record that is not read.");
        }
        if (extension == "html" && has_json_twin(file.path, subproduct)) {
            return Plan::skip(subproduct, std::string(is_html_twin));
        }
        return Plan::read(
            subproduct, [this, file, is_thread = subproduct == "messages"](Stream& bytes, RecordSink& sink) {
                if (is_thread) {
                    read_thread(account_, file, bytes, sink);
                } else {
                    read_records(account_, file.path, bytes, sink);
                }
            });
    }

private:
    [[nodiscard]] std::vector<ExportFile> threads_in(const Export& found) const {
        std::vector<ExportFile> threads = found.files();
        std::erase_if(threads, [&](ExportFile file) {
            const bool is_thread = file.kind == "encrypted" || file_name(file.path).starts_with("message");
            return file.names.empty() || !is_thread || !territory_.has(file);
        });
        return threads;
    }

    /// The two formats cut a thread into files at different places.
    [[nodiscard]] bool has_json_twin(std::string_view path, std::string_view subproduct) const {
        const auto has = [&](std::string_view stem) {
            return account_.files.has(path_in(folder_of(path), fmt::format("{}.json", stem)));
        };
        return has(file_stem(path)) || (subproduct == "messages" && has("message_1"));
    }

    Territory territory_;
    Account account_;
};

template <Service service>
constexpr Family family_of(std::string_view name) {
    return {.name = name,
            .recognise = [](const Probe& probe) { return recognise(service, probe); },
            .is_context = is_meta_context,
            .open = [](const Export& found) -> std::unique_ptr<Planner> {
                return std::make_unique<MetaPlanner>(service, found);
            }};
}

}  // namespace
}  // namespace meta

extern const Family instagram_family = meta::family_of<meta::Service::instagram>("instagram_export");
extern const Family facebook_family = meta::family_of<meta::Service::facebook>("facebook_export");

}  // namespace recount
