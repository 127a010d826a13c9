#include "pipeline/subtitle_finder.hpp"

#include <filesystem>

#include <re2/re2.h>
#include <sys/stat.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "convert/media/media.hpp"
#include "store/conversions.hpp"

namespace recount {
namespace {

namespace fs = std::filesystem;

using SubtitlePaths = std::map<std::string, std::string>;

constexpr std::size_t largest_bytes = std::size_t{16} << 20U;
constexpr std::size_t held_bytes = std::size_t{256} << 20U;

bool is_subtitles(std::string_view path) {
    const std::string extension = file_extension(path);
    return extension == "srt" || extension == "vtt";
}

std::string without_extension(const std::string& path) {
    return path.substr(0, path.rfind('.'));
}

/// A name without a language wins, and among equals the first in the alphabet.
void add_subtitles(SubtitlePaths& paths, const std::string& path) {
    static const RE2 language(R"((?s)(.*)\.[a-z]{2,3}(?:[-_][a-z]{2,4})?)");
    const auto offer = [&](const std::string& name) {
        std::string& best = paths.try_emplace(name, path).first->second;
        best = std::pair(path.size(), path) < std::pair(best.size(), best) ? path : best;
    };
    const std::string stem = fold_case(without_extension(path));
    offer(stem);
    if (std::string bare; RE2::FullMatch(stem, language, &bare) && !is_recording_type(file_extension(stem))) {
        offer(bare);
    }
}

std::string subtitles_of(const SubtitlePaths& paths, const std::string& recording) {
    for (const std::string& name : {recording, without_extension(recording)}) {
        if (const auto found = paths.find(fold_case(name)); found != paths.end()) {
            return found->second;
        }
    }
    return {};
}

}  // namespace

void SubtitleFinder::notice_member(const std::string& path, Stream& bytes) {
    if (!is_subtitles(path)) {
        return;
    }
    const std::string_view text = bytes.peek(largest_bytes + 1);
    const std::scoped_lock lock(mutex_);
    if (text.size() <= largest_bytes && member_bytes_ < held_bytes) {
        member_bytes_ += text.size();
        members_[path] = text;
        add_subtitles(paths_, path);
    }
}

std::string SubtitleFinder::path_beside(const std::string& path) {
    if (!is_recording_type(file_extension(path))) {
        return {};
    }
    const fs::path folder = fs::path(path).parent_path();
    const std::scoped_lock lock(mutex_);
    if (listed_folders_.insert(folder).second) {
        std::error_code gone;
        for (fs::directory_iterator entry(folder, gone); entry != std::default_sentinel;
             entry.increment(gone)) {
            // As in a walk, no link is followed.
            if (is_subtitles(entry->path().native()) && fs::is_regular_file(entry->symlink_status(gone)) &&
                entry->file_size(gone) <= largest_bytes) {
                add_subtitles(paths_, entry->path());
            }
        }
    }
    return subtitles_of(paths_, path);
}

std::optional<Companion> SubtitleFinder::beside(const std::string& path) {
    const std::string found = path_beside(path);
    if (found.empty()) {
        return std::nullopt;
    }
    const std::scoped_lock lock(mutex_);
    const Result<std::string> bytes =
        attempt([&] { return members_.contains(found) ? members_.at(found) : read_file(found); });
    return bytes ? std::optional(Companion{.name = std::string(file_name(found)), .bytes = *bytes})
                 : std::nullopt;
}

std::int64_t SubtitleFinder::changed_ns(const std::string& path) {
    const std::string found = path_beside(path);
    struct stat status{};
    if (found.empty() || ::stat(found.c_str(), &status) != 0) {
        return 0;
    }
    return (status.st_ctim.tv_sec * 1'000'000'000) + status.st_ctim.tv_nsec;
}

std::optional<Companion> StoredSubtitles::beside(const std::string& source) {
    if (!is_recording_type(file_extension(source))) {
        return std::nullopt;
    }
    if (!paths_) {
        each_conversion(store_, {}, {}, [&paths = paths_.emplace()](const ConversionRow& row) {
            if (is_subtitles(row.source)) {
                add_subtitles(paths, std::string(row.source));
            }
        });
    }
    const std::string found = subtitles_of(*paths_, source);
    const auto stored = found.empty() ? std::nullopt : find_document(store_, file_document_id(found));
    if (!stored) {
        return std::nullopt;
    }
    const ObjectFolder objects(store_);
    const Original original = load_current_version(store_, *stored).original;
    OriginalStream bytes(objects, original);
    return Companion{.name = std::string(file_name(found)), .bytes = bytes.take(largest_bytes)};
}

}  // namespace recount
