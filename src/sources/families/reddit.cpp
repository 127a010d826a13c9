#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "base/word_lists.hpp"
#include "sources/exports/family.hpp"
#include "sources/exports/paths.hpp"
#include "sources/exports/records.hpp"

namespace recount {
namespace {

constexpr unsigned char unread_tables[] = {
#embed "data/reddit_tables.txt"
};

/// "post_votes" for "post_votes_1.csv" and "post_votes (1).csv".
std::string table_of(std::string_view path) {
    const std::string_view stem = file_stem(path);
    return ascii_lower(stem.substr(0, stem.find_last_not_of("0123456789_ ()") + 1));
}

bool is_overview(std::string_view table, std::string_view head) {
    return (table == "statistics" && ascii_lower(head).contains("account name")) ||
           (table == "checkfile" && head.contains("comments.csv"));
}

/// Empty for a table that is not one of those that are read.
std::string_view kind_of(std::string_view table, std::string_view head) {
    const std::vector<std::string> header = csv_header(head, table == "subscribed_subreddits" ? 1 : 2);
    const auto has = [&](auto... columns) { return (std::ranges::contains(header, columns) && ...); };
    // A table with authors or scores was collected from the site, and is not one person's.
    if (has("author") || has("score") || table.ends_with("_headers")) {
        return {};
    }
    if (has("id", "subreddit") && (has("permalink", "date") || table == "posts" || table == "comments")) {
        return has("title") ? "posts" : has("body") ? "comments" : "";
    }
    if (has("id", "permalink", "thread_id", "from", "body")) {
        return "messages";
    }
    if (has("message_id", "channel_url", "username", "message")) {
        return "chats";
    }
    if (has("id", "permalink", "direction")) {
        return "votes";
    }
    if (has("id", "permalink") && (table == "saved_posts" || table == "saved_comments")) {
        return "saved";
    }
    if (table == "subscribed_subreddits" && has("subreddit")) {
        return "subscriptions";
    }
    if (table == "drafts" && has("id", "body", "subreddit")) {
        return "drafts";
    }
    if (table == "announcements" && has("subject", "body")) {
        return "announcements";
    }
    return is_overview(table, head) ? "overview" : "";
}

std::optional<Marker> recognise_reddit(const Probe& probe) {
    const std::string_view kind = probe.extension == "csv" ? kind_of(table_of(probe.name), probe.head) : "";
    if (kind.empty()) {
        return std::nullopt;
    }
    return Marker{.root = folder_of(probe.name),
                  .kind = kind,
                  .reason = "is a table of a Reddit export",
                  .is_proof = kind != "announcements"};
}

bool is_reddit_context(std::string_view path) {
    return file_name(path) == "statistics.csv";
}

/// Without "t1_", "t3_" and the like, which some columns have and others lack.
std::string_view bare_id(std::string_view id) {
    id = trim(id);
    return id.size() > 3 && id[0] == 't' && is_digit(id[1]) && id[2] == '_' ? id.substr(3) : id;
}

std::string_view required_id(std::string_view id) {
    if (bare_id(id).empty()) {
        fail(ErrorCode::bad_input, "A row has no ID.");
    }
    return bare_id(id);
}

std::optional<Time> time_of(std::string_view date, RecordSink& sink) {
    const std::optional<Time> time = parse_time(date);
    if (!time && !trim(date).empty()) {
        sink.warn("Some of its dates are ambiguous or cannot be read. Use the file as Reddit wrote it.");
    }
    return time;
}

bool is_erased(std::string_view text) {
    return text == "[deleted]" || text == "[removed]" || text == "[deleted by user]" ||
           text == "[ Removed by Reddit ]";
}

std::string paragraphs(std::string_view first, std::string_view second) {
    return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : "\n\n", second);
}

class RedditPlanner final : public Planner {
public:
    explicit RedditPlanner(const Export& found) {
        static const RE2 account(R"((?im)^"?account name"?[,;\t] *"?(?:/?u/)?([\w-]+))");
        RE2::PartialMatch(found.read("statistics.csv"), account, &owner_.name);
        is_whole_ = !owner_.name.empty() || found.has("checkfile.csv");
    }

    [[nodiscard]] std::optional<Plan> plan(ExportFile file) const override {
        static const auto unread = read_word_lists(as_text(unread_tables));
        if (file.path.contains('/') || file_extension(file.path) != "csv") {
            return std::nullopt;
        }
        if (file.kind == "overview") {
            return Plan::skip("account",
                              std::string(is_reddit_context(file.path) ? is_context_data : is_account_data));
        }
        if (!file.kind.empty()) {
            return Plan::read(std::string(file.kind), [this, file](Stream& bytes, RecordSink& sink) {
                each_csv_record(bytes, sink, file.kind == "subscriptions" ? 1 : 2,
                                [&](const CsvRecord& row) { read(file.kind, row, sink); });
            });
        }
        const std::string table = table_of(file.path);
        if (has_private_name(table)) {
            return Plan::skip("account", std::string(is_private_data));
        }
        const auto known = unread.find(table);
        if (known != unread.end() ? known->second == "headers" : is_whole_ && table.ends_with("_headers")) {
            return Plan::skip("headers", "It repeats records without their text.");
        }
        if (known != unread.end() && (is_whole_ || known->second == "account")) {
            return Plan::skip("account", std::string(is_account_data));
        }
        return std::nullopt;
    }

private:
    void read(std::string_view kind, const CsvRecord& row, RecordSink& sink) const {
        const auto add_activity = [&](std::string_view product, std::string_view verb,
                                      std::string_view object) {
            const std::string text = fmt::format("{} {}", verb, object);
            sink.add_activity(product,
                              {.key = text, .speaker = {.name = "Reddit", .relayed = true}, .text = text});
        };
        if (kind == "posts" || kind == "comments" || kind == "drafts") {
            read_post(kind.substr(0, kind.size() - 1), row, sink);
        } else if (kind == "messages") {
            read_message(row, sink);
        } else if (kind == "chats") {
            read_chat(row, sink);
        } else if (kind == "announcements") {
            const std::string_view date = row[row["sent_at"].empty() ? "date" : "sent_at"];
            sink.add({.id = "announcements",
                      .head = {.title = "Announcements from Reddit"},
                      .order = Conversation::Order::by_time},
                     {.key = key_of({date, row["subject"], row["body"]}),
                      .speaker = {.name = "Reddit", .relayed = true},
                      .time = time_of(date, sink),
                      .text = paragraphs(row["subject"], row["body"])});
        } else if (kind == "saved") {
            add_activity("Saved on Reddit", "Saved", row["permalink"]);
        } else if (kind == "subscriptions") {
            add_activity("Subscriptions on Reddit", "Subscribed to", fmt::format("r/{}", row["subreddit"]));
        } else if (row["direction"] == "up" || row["direction"] == "down") {
            add_activity("Votes on Reddit", row["direction"] == "up" ? "Upvoted" : "Downvoted",
                         row["permalink"]);
        } else {
            sink.leave_out("withdrawn votes");
        }
    }

    void read_post(std::string_view noun, const CsvRecord& row, RecordSink& sink) const {
        const auto kept = [&](std::string_view column) { return is_erased(row[column]) ? "" : row[column]; };
        // The title is the owner's words too, and often the only ones.
        Message message{.speaker = owner_,
                        .time = time_of(row[noun == "draft" ? "created" : "date"], sink),
                        .text = paragraphs(kept("title"), kept("body"))};
        if (!row["media"].empty()) {
            message.attachments.push_back(
                {.name = std::string(row["media"]), .note = "Reddit exports only its address."});
        }
        if (trim(message.text).empty() && message.attachments.empty()) {
            sink.leave_out("deleted or empty records");
            return;
        }
        const std::string place = row["subreddit"].empty() ? "Reddit" : fmt::format("r/{}", row["subreddit"]);
        Post post{.id = fmt::format("{}/{}", noun, required_id(row["id"])),
                  .bytes = row.bytes_without({"ip", "gildings", "gildings_silver", "gildings_supergold"}),
                  .title = kept("title").empty() ? "Comment in " + place : std::string(kept("title")),
                  .heading = kept("title").empty() ? "" : "Post in " + place,
                  .is_partial = is_erased(row["body"]),
                  .messages = {std::move(message)}};
        if (row["url"].starts_with("http") && row["url"] != row["permalink"]) {
            post.details.push_back(fmt::format("Link: {}", row["url"]));
        }
        set_field(post.metadata, "subreddit", row["subreddit"]);
        set_field(post.metadata, "url", row["permalink"]);
        set_field(post.metadata, "reply_to_post", bare_id(row["parent"]));
        sink.add(std::move(post));
    }

    void read_message(const CsvRecord& row, RecordSink& sink) const {
        const std::string_view id = required_id(row["id"]);
        const std::string_view thread = bare_id(row["thread_id"]);
        const std::string_view subject = row["subject"];
        add_message(fmt::format("messages/{}", thread.empty() ? id : thread),
                    subject.substr(ascii_lower(subject).starts_with("re: ") ? 4 : 0),
                    {.key = key_of({id, row["body"]}),
                     .speaker = speaker_named(row["from"]),
                     .time = time_of(row["date"], sink),
                     .text = std::string(row["body"])},
                    sink);
    }

    void read_chat(const CsvRecord& row, RecordSink& sink) const {
        add_message(fmt::format("chat/{}", file_name(row["channel_url"])),
                    row["channel_name"].empty() ? "Chat on Reddit" : row["channel_name"],
                    {.key = key_of({required_id(row["message_id"]), row["message"]}),
                     .speaker = speaker_named(row["username"]),
                     .time = time_of(row["created_at"], sink),
                     .text = std::string(row["message"])},
                    sink);
    }

    void add_message(std::string id, std::string_view title, Message message, RecordSink& sink) const {
        if (is_erased(message.text) || trim(message.text).empty()) {
            sink.leave_out("deleted or empty records");
            return;
        }
        sink.add({.id = std::move(id),
                  .head = {.title = std::string(title)},
                  .order = Conversation::Order::by_time,
                  .owner_is_unknown = owner_.name.empty()},
                 std::move(message));
    }

    [[nodiscard]] Speaker speaker_named(std::string_view name) const {
        name = trim(name);
        name.remove_prefix(name.starts_with("/u/") ? 3 : name.starts_with("u/") ? 2 : 0);
        const bool is_owner = !name.empty() && ascii_lower(name) == ascii_lower(owner_.name);
        return is_owner ? owner_ : Speaker{.name = std::string(name)};
    }

    Speaker owner_{.role = Role::owner};
    bool is_whole_ = false;
};

}  // namespace

extern const Family reddit_family{.name = "reddit_export",
                                  .recognise = recognise_reddit,
                                  .is_context = is_reddit_context,
                                  .open = open_planner<RedditPlanner>};

}  // namespace recount
