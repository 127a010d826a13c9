#include "sources/families/meta/layout.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/meta/account.hpp"

namespace recount::meta {
namespace {

constexpr unsigned char instagram_files[] = {
#embed "data/instagram_files.txt"
};
constexpr unsigned char facebook_files[] = {
#embed "data/facebook_files.txt"
};
constexpr unsigned char shared_words[] = {
#embed "data/meta_words.txt"
};

using Lists = std::map<std::string_view, std::string_view>;

/// A folder can have the name of a file, so each has a list of its own.
struct Names {
    Lists files;
    Lists folders;

    explicit Names(std::string_view text)
        : files(read_word_lists(text.substr(0, text.find("\nfolder:")))),
          folders(read_word_lists(text.substr(text.find("\nfolder:")))) {}
};

const Names& names_of(Service service) {
    static const Names instagram(as_text(instagram_files));
    static const Names facebook(as_text(facebook_files));
    return service == Service::instagram ? instagram : facebook;
}

std::string_view group_in(const Lists& lists, std::string_view word) {
    const auto found = lists.find(word);
    return found == lists.end() ? "" : found->second;
}

/// What precedes the service's folder for all activity.
std::optional<std::string_view> before_activity(Service service, std::string_view path) {
    for (const auto& [name, group] : names_of(service).folders) {
        if (group == "activity_folder" && path.contains(name)) {
            return before_folder(path, name);
        }
    }
    return std::nullopt;
}

bool is_thread(std::string_view path) {
    static const RE2 name(R"(message(?:_\d+)?\.(?:json|html))");
    const std::string_view folder = file_name(folder_of(path));
    return RE2::FullMatch(file_name(path), name) &&
           (folder.contains('_') || group_of(file_name(folder_of(path, 2))) == "box");
}

bool is_page(const Probe& probe) {
    return probe.extension == "html" && (probe.head.contains("_a6-g") || probe.head.contains("_a706") ||
                                         probe.head.contains("uiBoxWhite"));
}

bool has_records_of(Service service, const Probe& probe) {
    const auto has = [&](auto... keys) { return has_json_keys(probe.head, {keys...}); };
    if (probe.extension != "json") {
        return is_page(probe);
    }
    if (service == Service::instagram) {
        return has("string_map_data") || has("string_list_data") || has("label_values") ||
               has("uri", "creation_timestamp");
    }
    return probe.head.substr(0, 100).contains("_v2\"") || has("profile", "full_name") ||
           has("label_values") || has("timestamp", "data", "post") || has("timestamp", "attachments") ||
           has("timestamp", "data", "comment", "author");
}

std::optional<Marker> thread_marker(Service service, const Probe& probe) {
    const bool is_json = probe.extension == "json" && has_json_keys(probe.head, {"messages", "sender_name"});
    if (!is_json && !is_page(probe)) {
        return std::nullopt;
    }
    std::string_view root = folder_of(probe.name, 2);
    root = group_of(file_name(root)) == "box" ? folder_of(root) : root;
    root = file_name(root) == "messages" ? folder_of(root) : root;
    // Older layouts have the same threads for both. Facebook's planner gives way to what other files show.
    const bool is_instagram =
        ascii_lower(file_name(root)).contains("instagram") || probe.head.contains("Instagram-Logo");
    if (is_instagram != (service == Service::instagram)) {
        return std::nullopt;
    }
    return Marker{
        .root = root, .kind = "thread", .reason = "is a thread of messages", .names = participants_of(probe)};
}

}  // namespace

std::string_view group_of(std::string_view word) {
    static const Lists words = read_word_lists(as_text(shared_words));
    return group_in(words, name_key(trim(word)));
}

FileKind kind_of(Service service, std::string_view path) {
    const std::string extension = file_extension(path);
    // Insights are counters, in files with the names of those that they count.
    if ((extension != "json" && extension != "html") || file_name(folder_of(path)).ends_with("insights")) {
        return {};
    }
    if (is_thread(path)) {
        return {.subproduct = "messages"};
    }
    const std::string_view stem = file_stem(path);
    const std::string_view group =
        group_in(names_of(service).files, stem.substr(0, stem.find_last_not_of("0123456789_") + 1));
    const std::size_t slash = group.find('/');
    return {.subproduct = group.substr(0, slash),
            .verb = slash == std::string_view::npos ? "" : group.substr(slash + 1)};
}

bool is_in_activity_folder(Service service, std::string_view path) {
    return group_in(names_of(service).folders, first_step(path)) == "activity_folder";
}

bool shows_service(Service service, std::string_view path) {
    return is_in_activity_folder(service, path) ||
           (names_of(service).folders.contains(file_name(folder_of(path))) && !is_thread(path) &&
            !kind_of(service, path).subproduct.empty());
}

std::optional<Marker> recognise(Service service, const Probe& probe) {
    const std::string_view path = probe.name;
    const Service other = service == Service::instagram ? Service::facebook : Service::instagram;
    const auto activity_root = before_activity(service, path);
    if ((probe.extension != "json" && probe.extension != "html") ||
        (!activity_root && before_activity(other, path))) {
        return std::nullopt;
    }
    if (service == Service::facebook && probe.extension == "json" &&
        has_json_keys(probe.head, {"participants", "messages", "senderName"})) {
        return Marker{.root = activity_root.value_or(folder_of(path)),
                      .kind = "encrypted",
                      .reason = "is an encrypted Messenger chat",
                      .names = participants_of(probe)};
    }
    if (activity_root) {
        return Marker{.root = *activity_root,
                      .kind = "activity",
                      .reason = "lies in the folder for the account's activity",
                      .names = is_thread(path) ? participants_of(probe) : std::vector<std::string>()};
    }
    if (is_thread(path)) {
        return thread_marker(service, probe);
    }
    if (!shows_service(service, path) || !has_records_of(service, probe)) {
        return std::nullopt;
    }
    // Newer layouts put the older folders inside a few more.
    const std::string_view above = folder_of(path, 2);
    const bool is_nested = group_of(file_name(above)) == "own_folder" || file_name(above) == "connections";
    return Marker{.root = is_nested ? folder_of(above) : above,
                  .kind = "records",
                  .reason = "has the place and the records of such an export"};
}

}  // namespace recount::meta
