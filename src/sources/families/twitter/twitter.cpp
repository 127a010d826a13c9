#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/twitter/archive.hpp"

namespace recount {
namespace twitter {
namespace {

/// The names that files give their variables, and what each holds.
constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"tweet", "posts"},
    {"tweets", "posts"},
    {"community_tweet", "posts"},
    {"twitter_circle_tweet", "posts"},
    {"deleted_tweet", "deleted_posts"},
    {"deleted_tweets", "deleted_posts"},
    {"note_tweet", "long_posts"},
    {"deleted_note_tweet", "long_posts"},
    {"like", "likes"},
    {"direct_message", "direct_messages"},
    {"direct_messages", "direct_messages"},
    {"direct_message_group", "direct_messages"},
    {"direct_messages_group", "direct_messages"},
    {"saved_search", "searches"},
});

std::string_view kind_of(std::string_view variable) {
    const auto* known =
        std::ranges::find(kinds, variable, &std::pair<std::string_view, std::string_view>::first);
    if (known != kinds.end()) {
        return known->second;
    }
    return variable.ends_with("headers") ? "headers" : "account";
}

std::optional<Marker> recognise(const Probe& probe) {
    constexpr std::string_view prefix = "window.YTD.";
    const std::string_view head = trim(probe.head.substr(0, 200));
    if (!head.starts_with(prefix) && !head.starts_with("window.__THAR_CONFIG")) {
        return std::nullopt;
    }
    const std::string_view folder = folder_of(probe.name);
    const std::string_view rest = head.substr(prefix.size());
    return Marker{.root = file_name(folder) == "data" ? folder_of(folder) : folder,
                  .kind = kind_of(rest.substr(0, rest.find('.'))),
                  .reason = "is a data script of an X archive"};
}

bool is_context(std::string_view path) {
    const std::string_view name = file_name(path);
    return name == "account.js" || name == "manifest.js" ||
           (name.contains("note-tweet") && name.ends_with(".js"));
}

JsonValue read_script(const Export& files, std::string_view name, JsonParser& parser) {
    const std::string inner = path_in("data", name);
    const std::string script = files.read(files.has(inner) ? std::string_view(inner) : name);
    return parser.parse(std::string_view(script).substr(script.find('=') + 1)).value_or(JsonValue());
}

std::int64_t read_searches(const Archive& archive, Stream& bytes, RecordSink& sink) {
    return each_wrapped_record(bytes, sink, [&](const JsonRecord& search) {
        const std::string query = search["query"].scalar();
        sink.add_activity("Saved searches on X",
                          {.key = query,
                           .speaker = archive.owner,
                           .text = query.empty() ? "" : "Saved a search for " + query});
    });
}

class TwitterPlanner final : public Planner {
public:
    explicit TwitterPlanner(const Export& found) : archive_{.files = found, .long_posts = LongPosts(found)} {
        JsonParser parser;
        const JsonValue manifest = read_script(found, "manifest.js", parser);
        const JsonValue user = manifest["userInfo"];
        archive_.owner = {
            .name = user["userName"].scalar(), .native_id = user["accountId"].scalar(), .role = Role::owner};
        for (const auto& [type, listed] : manifest["dataTypes"].members()) {
            for (const JsonValue file : listed["files"].items()) {
                counts_[file["fileName"].scalar()] = file["count"].integer().value_or(0);
            }
        }
        if (const JsonValue account = read_script(found, "account.js", parser).first()["account"]) {
            archive_.owner.name = account["username"].scalar();
            archive_.owner.native_id = account["accountId"].scalar();
        }
        const auto is_script = [](ExportFile file) { return !file.kind.empty(); };
        has_data_folder_ = std::ranges::any_of(found.files("data/"), is_script);
        // Among other files, "assets" may be the user's own.
        const auto is_archives = [](ExportFile file) {
            return first_step(file.path) == "data" || first_step(file.path) == "assets";
        };
        has_viewer_ = found.has("Your archive.html") || found.has("data/manifest.js") ||
                      (has_data_folder_ && std::ranges::all_of(found.files(), is_archives));
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        const bool is_inside = has_data_folder_ && first_step(file.path) == "data";
        if ((is_inside || !file.kind.empty()) && has_private_name(file.path)) {
            return Plan::skip("account", std::string(is_private_data));
        }
        if (!file.kind.empty()) {
            return plan_script(file);
        }
        if (file_name(folder_of(file.path)).ends_with("_media") &&
            (is_inside || folder_of(file.path, 2).empty())) {
            return Plan::linked("media", file.path);
        }
        const bool is_viewer = file.path == "Your archive.html" || first_step(file.path) == "assets" ||
                               file.path == "data/README.txt";
        if (is_viewer && has_viewer_) {
            return Plan::skip("viewer", "It belongs to the archive's own viewer.");
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] Plan plan_script(ExportFile file) const {
        if (file.kind == "headers") {
            return Plan::skip("headers", "It repeats records without their text.");
        }
        if (file.kind == "account") {
            return Plan::skip("account",
                              is_context(file.path)
                                  ? std::string(is_context_data) + missing_files(file)
                                  : "It holds settings, account data or a type of record that is not read.");
        }
        return Plan::read(
            file.kind.ends_with("posts") ? "posts" : std::string(file.kind),
            [this, file](Stream& bytes, RecordSink& sink) {
                const std::int64_t count = read(file.kind, bytes, sink);
                if (const auto listed = counts_.find(file.path);
                    listed != counts_.end() && count < listed->second) {
                    sink.warn(fmt::format("The archive's manifest lists {} records for it, but it has {}.",
                                          listed->second, count));
                }
            });
    }

    std::int64_t read(std::string_view kind, Stream& bytes, RecordSink& sink) const {
        if (kind == "likes") {
            return read_likes(bytes, sink);
        }
        if (kind == "direct_messages") {
            return read_direct_messages(archive_, bytes, sink);
        }
        if (kind == "long_posts") {
            const std::int64_t count = each_wrapped_record(bytes, sink, [](const JsonRecord& /*note*/) {});
            sink.warn(count > 0 ? "Its long texts are stored with their posts." : "");
            archive_.long_posts.finish_file(archive_.owner, sink);
            return count;
        }
        return kind == "searches" ? read_searches(archive_, bytes, sink)
                                  : read_posts(archive_, bytes, sink, kind == "deleted_posts");
    }

    /// What the manifest has to say of files with records that are not there.
    [[nodiscard]] std::string missing_files(ExportFile file) const {
        std::vector<std::string> missing;
        for (const auto& [path, count] : counts_) {
            if (count > 0 && !archive_.files.has(path) && file_name(file.path) == "manifest.js") {
                missing.push_back(path);
            }
        }
        return missing.empty() ? ""
                               : fmt::format(" It lists files that are missing: {}.", join(missing, ", "));
    }

    Archive archive_;
    std::map<std::string, std::int64_t, std::less<>> counts_;
    bool has_data_folder_ = false;
    bool has_viewer_ = false;
};

}  // namespace

std::int64_t each_wrapped_record(Stream& bytes, RecordSink& sink, const JsonVisitor& visit) {
    JsonFile file(bytes, sink);
    file.stream().skip_past('=');
    std::int64_t count = 0;
    file.each_record([&](const JsonRecord& record) {
        ++count;
        // Before 2020, posts had no wrapper.
        const bool is_bare = record["id_str"] || record.value.members().size() != 1;
        visit(
            {.value = is_bare ? record.value : record.value.members().front().second, .bytes = record.bytes});
    });
    return count;
}

std::string with_links(std::string text, JsonValue urls) {
    std::vector<JsonValue> links = urls.items();
    // One short link may be the start of another.
    std::ranges::stable_sort(links, std::greater(),
                             [&](JsonValue link) { return first_text(link, {"url", "shortUrl"}).size(); });
    for (const JsonValue link : links) {
        const std::string_view from = first_text(link, {"url", "shortUrl"});
        const std::string_view to = first_text(link, {"expanded_url", "expandedUrl", "expanded"});
        text = from.empty() || to.empty() ? text : replace_all(text, from, to);
    }
    return text;
}

Media::Media(const Export& files, std::string_view word) : files_(files) {
    for (const ExportFile file : files.files()) {
        const std::string_view folder = file_name(folder_of(file.path));
        const std::string_view name = file_name(file.path);
        if (folder.ends_with("_media") && folder.contains(word)) {
            paths_.emplace(name.substr(0, name.find('-')), file.path);
        }
    }
}

std::vector<Attachment> Media::of(std::string_view id) const {
    std::vector<Attachment> media;
    const auto [first, last] = paths_.equal_range(id);
    std::for_each(first, last, [&](const auto& one) { media.push_back(files_.attachment(one.second)); });
    return media;
}

}  // namespace twitter

extern const Family twitter_family{.name = "twitter_archive",
                                   .recognise = twitter::recognise,
                                   .is_context = twitter::is_context,
                                   .open = open_planner<twitter::TwitterPlanner>};

}  // namespace recount
