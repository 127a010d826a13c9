#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace recount {

struct FormField {
    std::string name;
    std::string value;
    std::string file_name;  ///< Where the value is a file.
};

struct HttpRequest {
    std::string url;
    std::string bearer_token;   ///< Never follows a redirect to another host, port or scheme.
    std::string json;           ///< The body of a POST. Empty means GET.
    bool is_put = false;        ///< PUT in place of POST.
    bool headers_only = false;  ///< HEAD in place of GET.

    std::vector<FormField> form;  ///< The body of a POST, as multipart/form-data.
    int connect_seconds = 5;
    int silence_seconds = 30;  ///< How long the server may send nothing.
    int total_seconds = 0;     ///< Zero means no deadline.
    /// Takes a successful answer's body piece by piece, with its whole size (0 if unknown). May throw.
    std::function<void(std::string_view, std::uint64_t)> receive;
};

struct HttpResponse {
    int status = 0;
    std::string body;  ///< Empty where `receive` took it.
    /// Of every answer along the redirects, in order, with names in lower case.
    std::vector<std::pair<std::string, std::string>> headers;

    [[nodiscard]] bool ok() const { return status >= 200 && status < 300; }
    /// The first value under a lower-case name; empty where there is none.
    [[nodiscard]] std::string_view header(std::string_view name) const;
};

/// Any status is a response. The error is `unavailable` where the server cannot be reached, `temporary`
/// where the exchange broke off or ran out of time, and `interrupted` once a stop is requested.
/// Each thread keeps its connections open between calls.
[[nodiscard]] Result<HttpResponse> send(const HttpRequest& request);

/// "https://host:port", for messages: the rest of a URL may hold secrets. Empty unless it is HTTP or HTTPS.
[[nodiscard]] std::string url_origin(const std::string& url);

}  // namespace recount
