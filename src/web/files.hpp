#pragma once

#include <optional>
#include <string_view>

namespace recount {

/// A file of the web app. It is part of the program, and so lives as long.
struct WebFile {
    std::string_view bytes;
    std::string_view media_type;
};

/// `path` has no leading slash: "index.html".
[[nodiscard]] std::optional<WebFile> find_web_file(std::string_view path);

/// The page that shows the skills of a skills.js beside it, with no server.
[[nodiscard]] std::string_view viewer_page();

}  // namespace recount
