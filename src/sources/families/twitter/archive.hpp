#pragma once

#include <string>
#include <vector>

#include "sources/exports/family.hpp"
#include "sources/exports/records.hpp"
#include "sources/families/twitter/long_posts.hpp"

namespace recount::twitter {

/// What the files of one archive need to know of each other.
struct Archive {
    const Export& files;
    Speaker owner;
    LongPosts long_posts;
};

/// Visits the records of a file that starts with "window.YTD.NAME.partN =", without the object that wraps
/// each. Returns how many there were.
std::int64_t each_wrapped_record(Stream& bytes, RecordSink& sink, const JsonVisitor& visit);

/// With each short link of `urls` expanded. The keys of a link differ from file to file.
[[nodiscard]] std::string with_links(std::string text, JsonValue urls);

/// The files in any of these folders whose names start with the record's ID.
[[nodiscard]] std::vector<Attachment> media_of(const Export& files,
                                               std::initializer_list<std::string_view> folders,
                                               std::string_view id);

// Each returns how many records the file had.
std::int64_t read_posts(const Archive& archive, Stream& bytes, RecordSink& sink, bool are_deleted);
std::int64_t read_likes(Stream& bytes, RecordSink& sink);
std::int64_t read_direct_messages(const Archive& archive, Stream& bytes, RecordSink& sink);

}  // namespace recount::twitter
