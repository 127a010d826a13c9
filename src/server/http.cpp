#include "server/http.hpp"

#include "base/json_output.hpp"

namespace recount::http {
namespace {

Status status_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::usage:
            return bad_request;
        case ErrorCode::not_found:
            return not_found;
        case ErrorCode::bad_input:
            return unprocessable;
        case ErrorCode::limit:
            return content_too_large;
        case ErrorCode::unavailable:
        case ErrorCode::temporary:
        case ErrorCode::interrupted:
            return unavailable;
        default:
            return internal_error;
    }
}

}  // namespace

std::string Request::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
}

std::string Request::body(std::uint64_t limit) const {
    std::string bytes;
    read_body(limit, [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

Response problem(int status, std::string_view detail) {
    const Json json = Json::object(
        {{"type", "about:blank"}, {"title", title_of(status)}, {"status", status}, {"detail", detail}});
    return {.status = status, .body = json.text(), .media_type = "application/problem+json"};
}

Response problem(const Error& error) {
    return problem(status_of(error.code), error.message());
}

}  // namespace recount::http
