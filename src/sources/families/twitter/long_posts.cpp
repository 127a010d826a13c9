#include "sources/families/twitter/long_posts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sources/families/twitter/archive.hpp"

namespace recount::twitter {
namespace {

constexpr std::int64_t join_window_ms = 5000;

std::string_view without_mentions(std::string_view text) {
    while (text.starts_with('@')) {
        text = trim(text.substr(std::min(text.find_first_of(" \n"), text.size())));
    }
    return text;
}

}  // namespace

LongPosts::LongPosts(const Export& files) {
    for (const ExportFile file : files.files()) {
        unfinished_files_ += file.kind.ends_with("posts") ? 1 : 0;
        if (file.kind == "long_posts") {
            // What is wrong with the file is reported when it is read for itself.
            (void)attempt([&] { read(files.read(file.path)); });
        }
    }
}

void LongPosts::read(const std::string& script) {
    MemoryStream bytes(script);
    JsonStream json(bytes, script.size());
    JsonParser parser;
    json.skip_past('=');
    for (const bool is_list = json.enter('['); is_list && json.next_item();) {
        const std::string record = require(json.value());
        const JsonValue note = parser.parse(record).value_or(JsonValue())["noteTweet"];
        if (const auto time = parse_time(note["createdAt"].text())) {
            by_time_.emplace(time->unix_ms,
                             Text{.id = note["noteTweetId"].scalar(),
                                  .text = with_links(note["core"]["text"].scalar(), note["core"]["urls"]),
                                  .bytes = record});
        }
    }
}

/// The IDs of a long text and of its post differ, so they are joined by time and by how they start.
const LongPosts::Text* LongPosts::find(std::string_view stub, Time time) const {
    const std::size_t cut = stub.rfind("…");
    if (cut == std::string_view::npos) {
        return nullptr;
    }
    const std::string_view start = trim(without_mentions(stub.substr(0, cut)));
    if (start.empty()) {
        return nullptr;
    }
    const Text* nearest = nullptr;
    std::int64_t distance = join_window_ms + 1;
    const auto end = by_time_.upper_bound(time.unix_ms + join_window_ms);
    for (auto at = by_time_.lower_bound(time.unix_ms - join_window_ms); at != end; ++at) {
        if (std::abs(at->first - time.unix_ms) < distance &&
            without_mentions(at->second.text).starts_with(start)) {
            nearest = &at->second;
            distance = std::abs(at->first - time.unix_ms);
        }
    }
    return nearest;
}

bool LongPosts::complete(Message& message, std::string& bytes) const {
    const Text* whole = message.time ? find(message.text, *message.time) : nullptr;
    if (whole == nullptr) {
        return false;
    }
    const std::size_t mentions = message.text.size() - without_mentions(message.text).size();
    message.text = (whole->text.starts_with('@') ? "" : message.text.substr(0, mentions)) + whole->text;
    bytes += "\n" + whole->bytes;
    const std::scoped_lock lock(mutex_);
    whole->has_post = true;
    return true;
}

void LongPosts::finish_file(const Speaker& owner, RecordSink& sink) const {
    const std::scoped_lock lock(mutex_);
    if (--unfinished_files_ != 0) {
        return;
    }
    for (const auto& [instant, text] : by_time_) {
        if (!text.has_post) {
            sink.add(
                Post{.id = "long-post/" + text.id,
                     .bytes = text.bytes,
                     .messages = {{.speaker = owner, .time = Time{.unix_ms = instant}, .text = text.text}}});
        }
    }
}

}  // namespace recount::twitter
