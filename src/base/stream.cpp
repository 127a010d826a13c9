#include "base/stream.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"

namespace recount {

bool Stream::fetch_more() {
    if (ended_) {
        return false;
    }
    if (unread_.empty()) {
        in_joined_ = false;
        unread_ = fetch();
        ended_ = unread_.empty();
        return !ended_;
    }
    // The next fetch invalidates what the last one gave.
    if (in_joined_) {
        joined_.erase(0, joined_.size() - unread_.size());
    } else {
        joined_.assign(unread_);
        in_joined_ = true;
    }
    unread_ = joined_;
    const std::string_view more = fetch();
    unread_ = joined_.append(more);
    ended_ = more.empty();
    return !ended_;
}

std::string_view Stream::consume(std::size_t size) {
    const std::string_view front = unread_.substr(0, size);
    unread_.remove_prefix(front.size());
    return front;
}

std::string_view Stream::read() {
    if (unread_.empty()) {
        fetch_more();
    }
    return consume(unread_.size());
}

std::string_view Stream::peek(std::size_t size) {
    while (unread_.size() < size && fetch_more()) {
    }
    return unread_.substr(0, size);
}

std::string Stream::take(std::size_t size) {
    std::string bytes;
    while (bytes.size() < size && (!unread_.empty() || fetch_more())) {
        bytes += consume(size - bytes.size());
    }
    return bytes;
}

std::string Stream::read_all(std::size_t max_bytes) {
    std::string bytes = take(max_bytes);
    if (!peek(1).empty()) {
        fail(ErrorCode::limit,
             fmt::format("It is larger than {} MB, the most that is read in one piece.", max_bytes >> 20U),
             "Split it, or raise `limits.whole_file_mb`.");
    }
    return bytes;
}

std::string_view Stream::read_line(std::size_t max_bytes) {
    for (std::size_t searched = 0;;) {
        const std::size_t end = unread_.substr(0, max_bytes).find('\n', searched);
        if (end != std::string_view::npos) {
            return consume(end + 1);
        }
        searched = unread_.size();
        if (searched >= max_bytes || !fetch_more()) {
            return consume(max_bytes);
        }
    }
}

std::string_view MemoryStream::fetch() {
    // In slices, so that a reader that joins the last line to the next fetch copies little.
    const std::string_view slice = bytes_.substr(0, std::size_t{256} * 1024);
    bytes_.remove_prefix(slice.size());
    return slice;
}

}  // namespace recount
