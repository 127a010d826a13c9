#include "server/web_files.hpp"

namespace recount {

std::optional<WebFile> find_web_file(std::string_view path) {
    if (path != "index.html") {
        return std::nullopt;
    }
    return WebFile{.bytes = "<!doctype html><title>Recount</title><a href=\"openapi.json\">The API</a>\n",
                   .media_type = "text/html; charset=utf-8"};
}

}  // namespace recount
