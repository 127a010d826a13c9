#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "convert/converter.hpp"

namespace recount {

class Store;

/// Finds the subtitles that lie beside a recording: "talk.srt", "talk.en.vtt" or "talk.mp4.srt" for
/// "talk.mp4". Usable from several threads.
class SubtitleFinder {
public:
    /// Peeks at an archive's member, which a recording may come before. `path` starts with the archive's.
    void notice_member(const std::string& path, Stream& bytes);

    /// Among the files on disk and the members that were noticed. None for a file that is no recording.
    [[nodiscard]] std::optional<Companion> beside(const std::string& path);
    /// When the subtitles of a file on disk last changed; zero if it has none.
    [[nodiscard]] std::int64_t changed_ns(const std::string& path);

private:
    [[nodiscard]] std::string path_beside(const std::string& path);

    std::mutex mutex_;
    std::set<std::string> listed_folders_;
    std::map<std::string, std::string> paths_;  ///< Of subtitles, by each name that their recording may have.
    std::map<std::string, std::string> members_;
    std::size_t member_bytes_ = 0;
};

/// The same among the store's documents, for a recording whose folder may be gone.
class StoredSubtitles {
public:
    explicit StoredSubtitles(Store& store) : store_(store) {}

    [[nodiscard]] std::optional<Companion> beside(const std::string& source);

private:
    Store& store_;
    std::optional<std::map<std::string, std::string>> paths_;  ///< Listed for the first recording.
};

}  // namespace recount
