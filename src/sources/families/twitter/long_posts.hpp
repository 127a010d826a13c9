#pragma once

#include <map>
#include <mutex>
#include <string>

#include "sources/exports/family.hpp"

namespace recount::twitter {

/// The whole texts of the posts that the lists of posts have only the start of. Usable from several threads.
class LongPosts {
public:
    explicit LongPosts(const Export& files);

    /// If the message is such a start, gives it the whole text and adds that record to `bytes`.
    bool complete(Message& message, std::string& bytes) const;
    /// For the end of each file of posts or of long texts. After the last, texts without a post become posts.
    void finish_file(const Speaker& owner, RecordSink& sink) const;

private:
    struct Text {
        std::string id;
        std::string text;
        std::string bytes;
        mutable bool has_post = false;
    };

    void read(const std::string& script);
    [[nodiscard]] const Text* find(std::string_view stub, Time time) const;

    std::multimap<std::int64_t, Text> by_time_;
    mutable std::mutex mutex_;
    mutable int unfinished_files_ = 0;
};

}  // namespace recount::twitter
