#pragma once

#include <map>
#include <string>
#include <vector>

#include "sources/exports/family.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/twitter/long_posts.hpp"

namespace recount::twitter {

/// The files of media, whose names start with the ID of their record.
class Media {
public:
    /// Of the folders that have this word in their names.
    Media(const Export& files, std::string_view word);

    [[nodiscard]] std::vector<Attachment> of(std::string_view id) const;

private:
    const Export& files_;
    std::multimap<std::string_view, std::string_view> paths_;
};

/// What the files of one archive need to know of each other.
struct Archive {
    const Export& files;
    Speaker owner;
    LongPosts long_posts;
    Media post_media{files, "tweet"};
    Media message_media{files, "direct_message"};
};

/// Visits the records of a file that starts with "window.YTD.NAME.partN =", without the object that wraps
/// each. Returns how many there were.
std::int64_t each_wrapped_record(Stream& bytes, RecordSink& sink, const JsonVisitor& visit);

/// With each short link of `urls` expanded. The keys of a link differ from file to file.
[[nodiscard]] std::string with_links(std::string text, JsonValue urls);

// Each returns how many records the file had.
std::int64_t read_posts(const Archive& archive, Stream& bytes, RecordSink& sink, bool are_deleted);
std::int64_t read_likes(Stream& bytes, RecordSink& sink);
std::int64_t read_direct_messages(const Archive& archive, Stream& bytes, RecordSink& sink);

}  // namespace recount::twitter
