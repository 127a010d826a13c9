#include "web/files.hpp"

#include <map>
#include <span>

namespace recount {
namespace {

// Vite builds these from web/.
constexpr unsigned char index_html[] = {
#embed "index.html"
};
constexpr unsigned char viewer_html[] = {
#embed "viewer.html"
};
constexpr unsigned char app_js[] = {
#embed "app.js"
};
constexpr unsigned char app_css[] = {
#embed "app.css"
};
constexpr unsigned char icon_svg[] = {
#embed "icon.svg"
};
constexpr unsigned char licences_txt[] = {
#embed "licences.txt"
};

WebFile file_of(std::span<const unsigned char> bytes, std::string_view media_type) {
    return {.bytes = {reinterpret_cast<const char*>(bytes.data()), bytes.size()}, .media_type = media_type};
}

}  // namespace

std::optional<WebFile> find_web_file(std::string_view path) {
    static const std::map<std::string_view, WebFile> files = {
        {"index.html", file_of(index_html, "text/html; charset=utf-8")},
        {"app.js", file_of(app_js, "text/javascript; charset=utf-8")},
        {"app.css", file_of(app_css, "text/css; charset=utf-8")},
        {"icon.svg", file_of(icon_svg, "image/svg+xml")},
        {"licences.txt", file_of(licences_txt, "text/plain; charset=utf-8")},
    };
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second);
}

std::string_view viewer_page() {
    return file_of(viewer_html, "").bytes;
}

}  // namespace recount
