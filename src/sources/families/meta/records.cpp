#include <algorithm>

#include <fmt/format.h>

#include "base/json_output.hpp"
#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/meta/entry.hpp"

namespace recount::meta {
namespace {

std::string_view first_of(std::initializer_list<std::string_view> texts) {
    const auto* found = std::ranges::find_if(texts, [](std::string_view text) { return !text.empty(); });
    return found == texts.end() ? "" : *found;
}

bool looks_like_username(std::string_view text) {
    return std::ranges::all_of(
        text, [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '.' || c == '_'; });
}

/// The value of a field whose label is in no known language: the first that is no account, else the first.
std::string_view unlabelled_words(const Entry& entry) {
    std::string_view words;
    for (const auto& [label, value] : entry.fields) {
        if (group_of(label).empty() && !value.starts_with("http") &&
            (words.empty() || (looks_like_username(words) && !looks_like_username(value)))) {
            words = value;
        }
    }
    return words;
}

/// Older exports put other numbers before the ID in a picture's name.
std::string_view media_id_of(const Entry& entry) {
    constexpr std::size_t shortest_id = 12;
    const std::string_view stem = entry.media.empty() ? "" : file_stem(entry.media.front());
    const std::string_view last = stem.substr(stem.rfind('_') + 1);
    return last.size() >= shortest_id ? last : stem;
}

class RecordReader {
public:
    RecordReader(const Account& account, std::string_view path, RecordSink& sink)
        : account_(account), path_(path), kind_(kind_of(account.service, path)), sink_(sink) {}

    void add(const Entry& entry) {
        if (kind_.subproduct == "adverts") {
            sink_.leave_out("adverts");
        } else if (!kind_.verb.empty()) {
            add_activity(entry);
        } else if (account_.service == Service::facebook) {
            add_facebook_post(entry);
        } else if (kind_.subproduct == "comments") {
            add_instagram_comment(entry);
        } else {
            add_instagram_post(entry);
        }
    }

private:
    /// Instagram's pages have a fixed zone, so their records can be told for those of JSON, to the minute.
    [[nodiscard]] std::string time_key(const Entry& entry) const {
        const bool is_instant = entry.time && account_.service == Service::instagram;
        return is_instant ? std::to_string(entry.time->unix_ms / 60'000) : entry.stamp;
    }

    [[nodiscard]] bool is_page() const { return file_extension(path_) == "html"; }

    void add_instagram_post(const Entry& entry) {
        const std::string_view caption =
            first_of({entry.title, entry.captions.empty() ? "" : std::string_view(entry.captions.front()),
                      entry.field("text"), entry.text});
        const std::string_view noun = kind_.subproduct == "stories" ? "Story"
                                      : kind_.subproduct == "reels" ? "Reel"
                                                                    : "Post";
        add_post({.id = "post/" +
                        repeats_.key_of({noun, time_key(entry), first_of({media_id_of(entry), caption})}),
                  .title = fmt::format("{} on Instagram", noun)},
                 caption, entry);
    }

    void add_instagram_comment(const Entry& entry) {
        const std::string_view text = first_of({entry.field("text"), unlabelled_words(entry), entry.text});
        const std::string_view author =
            first_of({entry.field("author"), entry.field("username"), entry.title});
        // Comments on posts and on reels lie in two files, whose repeats are counted apart.
        const std::string_view list = file_name(path_).starts_with("reels") ? "reels" : "";
        Post post{.id = "comment/" + repeats_.key_of({list, time_key(entry), text}),
                  .title = author.empty() ? "Comment on Instagram"
                                          : fmt::format("Comment on a post by {}", author)};
        set_field(post.metadata, "reply_to", author);
        add_post(std::move(post), text, entry);
    }

    void add_facebook_post(const Entry& entry) {
        std::string text(first_of({entry.text, entry.field("text")}));
        for (const std::string& caption : entry.captions) {
            text += text.contains(caption) ? "" : (text.empty() ? "" : "\n\n") + caption;
        }
        Post post{.id = fmt::format("{}/{}", kind_.subproduct == "comments" ? "comment" : "post",
                                    repeats_.key_of({entry.stamp, text, media_id_of(entry)})),
                  .title = entry.title};
        for (const std::string& link : entry.links) {
            if (!text.contains(link)) {
                post.details.push_back("Link: " + link);
            }
        }
        add_post(std::move(post), text, entry);
    }

    void add_post(Post post, std::string_view text, const Entry& entry) {
        Message message{.speaker = account_.owner(), .time = entry.time, .text = std::string(text)};
        for (const std::string& uri : entry.media) {
            message.attachments.push_back(account_.attachment(uri, path_));
        }
        if (const std::string_view place = first_of({entry.place, entry.field("place")}); !place.empty()) {
            post.details.push_back(fmt::format("Place: {}", place));
        }
        if (trim(text).empty() && entry.media.empty() && entry.shared.empty() && post.details.empty()) {
            sink_.leave_out("records without text");
            return;
        }
        // Not the record's own bytes, which can hold the address that a picture was sent from.
        post.bytes =
            Json::object({{"time", entry.stamp},
                          {"text", message.text},
                          {"shared", entry.shared},
                          {"details", Json(post.details)},
                          {"media", Json::array_of(message.attachments,
                                                   [](const Attachment& one) { return Json(one.name); })}})
                .text();
        post.is_partial = is_page();
        post.messages.push_back(std::move(message));
        if (!entry.shared.empty()) {
            post.messages.push_back(
                {.speaker = {.name = "Shared", .relayed = true}, .time = entry.time, .text = entry.shared});
        }
        sink_.add(std::move(post));
    }

    void add_activity(const Entry& entry) {
        const bool is_own_words = kind_.subproduct == "searches" || kind_.subproduct == "visits";
        const std::string_view words = is_own_words ? first_of({entry.field("text"), entry.text}) : "";
        const std::string_view object =
            first_of({words, entry.field("username"), entry.field("author"), entry.field("name"), entry.title,
                      unlabelled_words(entry), entry.text});
        const std::string_view link = entry.links.empty() ? "" : std::string_view(entry.links.front());
        const std::string about = one_line(fmt::format("{} {}", object, object.contains(link) ? "" : link));
        if (about.empty()) {
            sink_.leave_out("records without text");
            return;
        }
        // What the owner searched for or looked at is theirs. A like or a follow says nothing in their words.
        const bool is_owners = is_own_words || kind_.subproduct == "views";
        const std::string service(account_.service_name());
        sink_.add_activity(
            fmt::format("{} {}", service, kind_.subproduct),
            {.key = repeats_.key_of({kind_.verb, time_key(entry), first_of({object, link})}),
             .speaker = is_owners ? account_.owner() : Speaker{.name = service, .relayed = true},
             .time = entry.time,
             .text = fmt::format("{}: {}", kind_.verb, about),
             .is_copy = is_page()});
    }

    const Account& account_;
    std::string_view path_;
    FileKind kind_;
    RecordSink& sink_;
    Repeats repeats_;
};

}  // namespace

void read_records(const Account& account, std::string_view path, Stream& bytes, RecordSink& sink) {
    RecordReader reader(account, path, sink);
    const auto add = [&](const Entry& entry) { reader.add(entry); };
    if (file_extension(path) == "json") {
        each_json_entry(account.service, bytes, sink, add);
    } else {
        each_page_entry(account, bytes, sink, add);
    }
}

}  // namespace recount::meta
