#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "sources/exports/paths.hpp"
#include "sources/families/twitter/archive.hpp"

namespace recount::twitter {
namespace {

constexpr std::int64_t first_post_ms = 1'142'899'200'000;
constexpr std::int64_t snowflake_epoch_ms = 1'288'834'974'657;
/// IDs above this hold a time.
constexpr std::int64_t first_snowflake = 30'000'000'000;

std::optional<Time> time_of(JsonValue post, std::string_view id, RecordSink& sink) {
    const std::optional<Time> stated = parse_time(post["created_at"].text());
    if (stated && stated->unix_ms >= first_post_ms) {
        return stated;
    }
    sink.warn("Some posts have an impossible date. Theirs was taken from the ID, where that holds one.");
    const std::int64_t number = parse_integer(id).value_or(0);
    return number > first_snowflake ? std::optional(Time{.unix_ms = (number >> 22U) + snowflake_epoch_ms})
                                    : std::nullopt;
}

/// The versions of an edited post are one document, which has the ID of the first.
std::string first_id_of(JsonValue post, const std::string& own) {
    const JsonValue info = post["edit_info"];
    const JsonValue edit = info["edit"];
    const JsonValue first = (edit ? edit["editControlInitial"] : info["initial"])["editTweetIds"].first();
    if (edit["initialTweetId"]) {
        return edit["initialTweetId"].scalar();
    }
    return first ? first.scalar() : own;
}

/// Versions can share a second, so their order counts too.
std::optional<Time> revision_time(JsonValue post, std::string_view id, std::optional<Time> time) {
    const JsonValue edit = post["edit_info"]["edit"];
    if (edit && time) {
        const std::vector<JsonValue> ids = edit["editControlInitial"]["editTweetIds"].items();
        time->unix_ms += 1 + (std::ranges::find(ids, id, &JsonValue::scalar) - ids.begin());
    }
    return time;
}

std::vector<Attachment> attachments_of(const Archive& archive, JsonValue listed, std::string_view id) {
    std::vector<Attachment> media = archive.post_media.of(id);
    for (const JsonValue item : media.empty() ? listed.items() : std::vector<JsonValue>()) {
        const std::string_view address =
            item[item["media_url_https"] ? "media_url_https" : "media_url"].text();
        media.push_back(archive.files.attachment(fmt::format("{}-{}", id, file_name(address))));
    }
    return media;
}

/// Takes "RT @name: " off the text, and makes that name the speaker.
void attribute_repost(Message& message) {
    const std::size_t colon = message.text.find(": ");
    if (message.text.starts_with("RT @") && colon != std::string::npos &&
        message.text.find(' ', 4) == colon + 1) {
        message.speaker = {.name = message.text.substr(4, colon - 4), .relayed = true};
        message.text.erase(0, colon + 2);
    }
}

Post post_of(const Archive& archive, const JsonRecord& record, RecordSink& sink) {
    const std::string id = record[record["id_str"] ? "id_str" : "id"].scalar();
    if (id.empty()) {
        fail(ErrorCode::bad_input, "A post has no ID.");
    }
    const JsonValue entities = record["entities"];
    const JsonValue media = record[record["extended_entities"] ? "extended_entities" : "entities"]["media"];
    const std::string text = unescape_chat(record[record["full_text"] ? "full_text" : "text"].text());
    Message message{.speaker = archive.owner,
                    .time = time_of(record.value, id, sink),
                    .text = with_links(with_links(text, entities["urls"]), media),
                    .attachments = attachments_of(archive, media, id)};
    Post post{.id = "post/" + first_id_of(record.value, id),
              .bytes = std::string(record.bytes),
              .revised = revision_time(record.value, id, message.time)};
    if (!archive.long_posts.complete(message, post.bytes)) {
        // Its long text may come with another export.
        constexpr std::size_t shortest_stub = 130;
        post.is_partial = post.id.ends_with(id) && count_code_points(text) >= shortest_stub &&
                          (text.contains("… https://t.co/") || text.ends_with("…"));
    }
    attribute_repost(message);
    set_field(post.metadata, "reply_to", record["in_reply_to_screen_name"].text());
    set_field(post.metadata, "reply_to_post", record["in_reply_to_status_id_str"].text());
    post.messages.push_back(std::move(message));
    return post;
}

}  // namespace

std::int64_t read_posts(const Archive& archive, Stream& bytes, RecordSink& sink, bool are_deleted) {
    const std::int64_t count = each_wrapped_record(bytes, sink, [&](const JsonRecord& record) {
        Post post = post_of(archive, record, sink);
        set_field(post.metadata, "deleted", are_deleted ? "true" : "");
        sink.add(std::move(post));
    });
    archive.long_posts.finish_file(archive.owner, sink);
    return count;
}

std::int64_t read_likes(Stream& bytes, RecordSink& sink) {
    return each_wrapped_record(bytes, sink, [&](const JsonRecord& like) {
        if (!like["tweetId"]) {
            fail(ErrorCode::bad_input, "A like has no ID.");
        }
        // The archive has neither its author nor any time.
        Post post{.id = "like/" + like["tweetId"].scalar(), .bytes = std::string(like.bytes)};
        post.messages.push_back(
            {.speaker = {.relayed = true}, .text = unescape_chat(like["fullText"].text())});
        set_field(post.metadata, "url", like["expandedUrl"].text());
        sink.add(std::move(post));
    });
}

}  // namespace recount::twitter
