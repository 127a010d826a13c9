#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

struct MediaLink {
    Span span;
    std::string url;      ///< In one spelling for all that mean the same video or file.
    std::string refusal;  ///< Why it must not be fetched, if its spelling shows that.
};

/// The links to YouTube videos and to sound and video files, in order.
[[nodiscard]] std::vector<MediaLink> find_media_links(std::string_view markdown);

/// Why a link that was found must not be fetched now; empty if it may. It looks up any host but YouTube.
[[nodiscard]] std::string refusal_of_link(const std::string& url);

}  // namespace recount
