#include <algorithm>

#include <re2/re2.h>

#include "base/text.hpp"
#include "convert/mail/mbox.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/takeout/takeout.hpp"

namespace recount::takeout {
namespace {

/// What a file holds, and how many names its path has below the root.
struct Finding {
    std::string_view kind;
    int depth = 0;
    std::string_view reason;
};

/// The innermost folder with a root's name, at most `depth` names up.
std::optional<std::string_view> named_root(std::string_view path, int depth = 200) {
    for (std::string_view folder = folder_of(path); depth > 0 && !folder.empty();
         folder = folder_of(folder), --depth) {
        if (is_root_name(file_name(folder))) {
            return folder;
        }
    }
    return std::nullopt;
}

std::optional<Finding> in_json(const Probe& probe) {
    const std::string_view head = probe.head;
    const std::string_view front = trim(head.substr(0, Probe::head_bytes));
    if (front.starts_with('[')) {
        const bool is_activity = has_json_keys(front, {"header", "title", "time"}) &&
                                 (has_json_keys(front, {"products"}) || named_root(probe.name, 3));
        return is_activity ? std::optional(Finding{"activity_json", 3, "is a list of Google activity"})
                           : std::nullopt;
    }
    if (has_json_keys(front, {"Browser History"})) {
        return Finding{"browser_history", 2, "is Chrome's history"};
    }
    if (has_json_keys(head, {"photoTakenTime"})) {
        return Finding{"sidecar", 3, "describes a photo in Google Photos"};
    }
    if (has_json_keys(head, {"userEditedTimestampUsec"}) || has_json_keys(head, {"createdTimestampUsec"}) ||
        has_json_keys(front, {"isTrashed", "textContent"}) ||
        has_json_keys(front, {"isTrashed", "listContent"})) {
        return Finding{"note", 2, "is a Keep note"};
    }
    const std::string_view folder = file_name(folder_of(probe.name));
    const bool is_group = folder.starts_with("DM ") || folder.starts_with("Space ");
    if (has_json_keys(front, {"messages"}) &&
        (is_group || has_json_keys(front, {"creator", "created_date"}))) {
        return Finding{"chat", 4, "holds Google Chat messages"};
    }
    if (file_name(probe.name) == "user_info.json" && folder.starts_with("User ") &&
        has_json_keys(front, {"user", "email"})) {
        return Finding{"chat_user", 4, "names the owner of a Google Chat account"};
    }
    return std::nullopt;
}

std::optional<Finding> in_html(const Probe& probe) {
    const std::string_view head = probe.head;
    if (file_name(probe.name) == "archive_browser.html" ||
        (head.contains("data-english-name=") && head.contains("data-folder-name="))) {
        return Finding{"overview", 1, "is a Takeout's overview page"};
    }
    if (head.contains("class=\"outer-cell") && head.contains("mdl-typography--")) {
        return Finding{"activity_html", 3, "is a page of Google activity"};
    }
    const bool is_inside = named_root(probe.name, 3).has_value();
    if (is_inside && head.substr(0, 200).contains("NETSCAPE-Bookmark-file")) {
        return Finding{"bookmarks", 2, "holds Chrome's bookmarks"};
    }
    if (is_inside && head.contains("youtube.com/watch") &&
        (head.contains("&amp;lc=") || head.contains("&lc="))) {
        return Finding{"old_comments", 3, "is a page of YouTube comments"};
    }
    return std::nullopt;
}

std::optional<Finding> in_csv(const Probe& probe) {
    const std::string_view front = probe.head.substr(0, Probe::head_bytes);
    const std::vector<std::string> header = csv_header(front, 3);
    const auto has = [&](std::string_view column) { return std::ranges::contains(header, column); };
    const bool is_youtubes = product_named(file_name(folder_of(probe.name, 2))) == "youtube";
    if (((has("comment id") || has("live chat id")) && has("channel id") && has("video id")) ||
        front.contains("takeoutSegments") || (is_youtubes && front.contains(R"({""text"":)"))) {
        return Finding{"comments", 3, "holds YouTube comments"};
    }
    if ((has("channel id") && has("channel url")) ||
        (is_youtubes && header.size() == 3 && front.contains("youtube.com/channel/"))) {
        return Finding{"subscriptions", 3, "lists YouTube subscriptions"};
    }
    return std::nullopt;
}

/// For names in a language that no list has: the columns of passwords stay English, and logs are full of
/// addresses.
bool looks_private(const Probe& probe) {
    static const RE2 secret(
        R"((?i)(^|[,;"\t])(password|card number|ip address|(refresh|access)_token|payment ?method|billingInstrument)([,;"\t\r\n]|$))");
    static const RE2 logged(R"((?s)(?:[,;">\s](?:\d{1,3}\.){3}\d{1,3}[,;"<\s].*?){3})");
    const std::string_view front = probe.head.substr(0, Probe::head_bytes);
    return RE2::PartialMatch(probe.extension == "csv" ? front.substr(0, front.find('\n')) : front, secret) ||
           RE2::PartialMatch(front, logged);
}

bool lists_passwords(const Probe& probe) {
    return probe.extension == "csv" && std::ranges::contains(csv_header(probe.head, 2), "password");
}

/// What the planner must know of a file before any is read.
std::vector<std::string> names_in(const Probe& probe, std::string_view kind) {
    if (kind == "gmail") {
        return owner_addresses_in(probe.head);
    }
    if (kind != "note" && kind != "sidecar") {
        return {};
    }
    JsonParser parser;
    const JsonValue json = parser.parse(probe.head).value_or(JsonValue());
    return {kind == "note" ? json["createdTimestampUsec"].scalar() : identity_of_photo(json)};
}

std::optional<Finding> in_other(const Probe& probe) {
    if (probe.head.starts_with("From ") &&
        mail::separator_time(probe.head.substr(0, probe.head.find('\n')))) {
        const std::string_view headers = probe.head.substr(0, Probe::head_bytes);
        if (headers.contains("\nX-Gmail-Labels:") || headers.contains("\nX-GM-THRID:")) {
            return Finding{"gmail", product_named(file_name(folder_of(probe.name))) == "mail" ? 2 : 1,
                           "is a mailbox with Gmail's labels"};
        }
        return named_root(probe.name, 5)
                   ? std::optional(Finding{"mailbox", 5, "is a mailbox in a Takeout folder"})
                   : std::nullopt;
    }
    if (probe.extension == "ics" && named_root(probe.name, 2)) {
        return Finding{"calendar", 2, "is a calendar in a Takeout folder"};
    }
    return std::nullopt;
}

std::optional<Finding> find(const Probe& probe) {
    if (probe.extension == "json") {
        return in_json(probe);
    }
    if (probe.extension == "html") {
        return in_html(probe);
    }
    return probe.extension == "csv" ? in_csv(probe) : in_other(probe);
}

}  // namespace

std::optional<Marker> recognise(const Probe& probe) {
    const auto root = named_root(probe.name);
    const std::string_view product =
        root ? product_named(first_step(probe.name.substr(root->size() + 1))) : "";
    if (const std::optional<Finding> found = find(probe)) {
        const bool is_gmail = found->kind == "gmail";
        if (is_gmail && product == "groups") {
            return Marker{.root = *root, .kind = "mailbox", .reason = "is the mailbox of a group"};
        }
        return Marker{.root = named_root(probe.name, is_gmail ? 2 : found->depth)
                                  .value_or(folder_of(probe.name, found->depth)),
                      .kind = found->kind,
                      .reason = found->reason,
                      .names = names_in(probe, found->kind)};
    }
    // These prove no export, as any other family's files can lie in a Takeout folder too.
    Marker supposed{.root = root.value_or(""), .reason = "lies in a Takeout folder", .is_proof = false};
    if ((product == "my_activity" || product == "youtube") && trim(probe.head) == "[]") {
        supposed.kind = "activity_json";
    } else if (root && (product == "drive" ? lists_passwords(probe) : looks_private(probe))) {
        supposed.kind = "private";
    }
    return supposed.kind.empty() ? std::nullopt : std::optional(supposed);
}

std::optional<Marker> recognise_path(std::string_view path) {
    const auto root =
        path.contains("Takeout/") || path.contains("Portability/") ? named_root(path) : std::nullopt;
    if (!root) {
        return std::nullopt;
    }
    const std::string_view inside = path.substr(root->size() + 1);
    const bool is_in_part = file_name(folder_of(*root)).starts_with("takeout-20");
    if (is_in_part || (inside.contains('/') && is_distinctive(first_step(inside)))) {
        return Marker{.root = *root, .reason = "lies in a product's folder in a Takeout folder"};
    }
    return std::nullopt;
}

bool is_context(std::string_view path) {
    const std::string_view name = file_name(path);
    const std::string_view folder = file_name(folder_of(path));
    if (name.ends_with(".html")) {
        return is_root_name(folder) || name.starts_with("archiv") || name.starts_with("Archiv");
    }
    return name == "user_info.json" || name == "group_info.json";
}

}  // namespace recount::takeout
