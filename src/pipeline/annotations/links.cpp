#include "pipeline/annotations/links.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "inference/addresses.hpp"
#include "sources/exports/paths.hpp"

namespace recount {
namespace {

constexpr std::string_view youtube_video = "https://www.youtube.com/watch?v=";
constexpr std::string_view private_address = "It leads to a local or private address.";
/// A link is a key of an index, and PostgreSQL's B-trees hold none above 2,700 bytes.
constexpr std::size_t longest_link = 2048;

/// Empty unless the address is that of one video.
std::string youtube_id(const WebAddress& address) {
    static const RE2 host(R"((?:(?:www|m|music)\.)?youtube(?:-nocookie)?\.com)");
    static const RE2 in_query(R"((?:^|&)v=([\w-]{11})(?:&|$))");
    static const RE2 in_path(R"(/(?:shorts|embed|live|v)/([\w-]{11})/?)");
    static const RE2 short_path(R"(/([\w-]{11})/?)");
    std::string id;
    if (address.host == "youtu.be") {
        RE2::FullMatch(address.path, short_path, &id);
    } else if (RE2::FullMatch(address.host, host) && !RE2::FullMatch(address.path, in_path, &id) &&
               address.path == "/watch") {
        RE2::PartialMatch(address.query, in_query, &id);
    }
    return id;
}

std::optional<MediaLink> read_link(std::string_view written) {
    // Backslashes are Markdown's escapes. Left in, they would part the host differently for other programs.
    const std::optional<WebAddress> address = parse_web_address(replace_all(written, "\\", ""));
    if (!address) {
        return std::nullopt;
    }
    if (const std::string id = youtube_id(*address); !id.empty()) {
        return MediaLink{.url = std::string(youtube_video) + id};
    }
    if (const MediaType type = media_type_of(address->path);
        type != MediaType::audio && type != MediaType::video) {
        return std::nullopt;
    }
    MediaLink link{.url = address->url};
    if (link.url.size() > longest_link) {
        link.url = std::string(utf8_prefix(address->url, longest_link)) + "…";
        link.refusal = fmt::format("It is longer than {} bytes.", longest_link);
    } else if (address->has_credentials) {
        link.refusal = "It holds a user name or password.";
    } else if (is_private_host(address->host)) {
        link.refusal = private_address;
    }
    return link;
}

}  // namespace

std::vector<MediaLink> find_media_links(std::string_view markdown) {
    // Brackets belong to a link only around an IPv6 address, and parentheses only in pairs.
    static const RE2 pattern(
        R"re((?i)\b(https?://(?:\[[0-9a-f:.]+\])?(?:[^\pZ\pC<>"`|()\[\]“”‘’«»。，、]|\([^\pZ\pC()]*\))+))re");
    std::vector<MediaLink> links;
    absl::string_view found;
    for (absl::string_view rest = markdown; RE2::FindAndConsume(&rest, pattern, &found);) {
        const std::string_view written = found.substr(0, found.find_last_not_of(".,;:!?*'\\") + 1);
        if (std::optional<MediaLink> link = read_link(written)) {
            const auto start = static_cast<std::size_t>(written.begin() - markdown.begin());
            link->span = {.start = start, .end = start + written.size()};
            links.push_back(std::move(*link));
        }
    }
    return links;
}

std::string refusal_of_link(const std::string& url) {
    const std::optional<WebAddress> address = parse_web_address(url);
    const bool is_public =
        url.starts_with(youtube_video) || (address && !leads_to_private_host(address->host));
    return std::string(is_public ? "" : private_address);
}

}  // namespace recount
