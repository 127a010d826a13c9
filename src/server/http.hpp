#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"

// Requests and responses as plain values, so that one file alone knows the HTTP library.

namespace recount::http {

enum Status : std::uint16_t {
    ok = 200,
    accepted = 202,
    bad_request = 400,
    unauthorized = 401,
    forbidden = 403,
    not_found = 404,
    method_not_allowed = 405,
    content_too_large = 413,
    unprocessable = 422,
    internal_error = 500,
    unavailable = 503,
};

using Sink = std::function<void(std::string_view)>;

struct Request {
    std::string method;  ///< HEAD arrives as GET.
    std::string path;
    std::map<std::string, std::string> query;
    std::map<std::string, std::string> headers;  ///< By their names in lower case.
    /// Hands over the body piece by piece. Past `limit` bytes it fails with `ErrorCode::limit`.
    std::function<void(std::uint64_t limit, const Sink&)> read_body;

    /// Empty where it is absent.
    [[nodiscard]] std::string header(const std::string& name) const;
    [[nodiscard]] std::string body(std::uint64_t limit) const;
};

struct Response {
    int status = ok;
    std::string body;
    std::string media_type = "application/json";
    std::vector<std::pair<std::string, std::string>> headers;
};

/// As RFC 9457 has it.
[[nodiscard]] Response problem(int status, std::string_view detail);
[[nodiscard]] Response problem(const Error& error);

/// Such as "Not Found".
[[nodiscard]] std::string_view title_of(int status);

struct Listener {
    std::string host;
    int port = 0;                                              ///< 0 takes any that is free.
    std::vector<std::pair<std::string, std::string>> headers;  ///< Of every response.
    std::uint64_t largest_body = 0;
    std::function<void(int port)> on_ready;
    /// Called from many threads. What it throws becomes a problem.
    std::function<Response(const Request&)> respond;
};

/// Until a stop is requested. Requests that have begun are answered first.
void listen(const Listener& listener);

}  // namespace recount::http
