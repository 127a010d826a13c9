#include "server/routes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/mcp.hpp"
#include "server/openapi.hpp"
#include "server/uploads.hpp"
#include "web/files.hpp"

namespace recount {
namespace {

using http::problem;
using http::Request;
using http::Response;

constexpr std::string_view mcp_path = "/mcp";
constexpr std::string_view operations_path = "/v1/";
constexpr std::string_view uploads_path = "/v1/uploads/";

Response allow_only(const std::string& method) {
    Response refusal = problem(http::method_not_allowed, fmt::format("This path takes only {}.", method));
    refusal.headers = {{"Allow", method}};
    return refusal;
}

Response nothing_here() {
    return problem(http::not_found, "There is nothing at this path. /openapi.json lists what there is.");
}

Json upload_to_json(const std::string& id, std::string_view status) {
    return Json::object({{"id", id}, {"status", status}, {"source", upload_source(id)}});
}

}  // namespace

Response Routes::respond(const Request& request) const {
    if (auto refusal = gate_.refuse_foreign(request)) {
        return std::move(*refusal);
    }
    const std::string& path = request.path;
    if (!path.starts_with(operations_path) && path != mcp_path) {
        return open_page(request);
    }
    if (auto refusal = gate_.refuse_stranger(request)) {
        return std::move(*refusal);
    }
    if (path.starts_with(uploads_path)) {
        return request.method == "GET" ? follow_upload(path.substr(uploads_path.size())) : allow_only("GET");
    }
    if (request.method != "POST") {
        return allow_only("POST");
    }
    if (path == mcp_path) {
        return answer_mcp(service_, request);
    }
    const std::string name = path.substr(operations_path.size());
    return name == "upload" ? upload(request) : call(name, request);
}

/// These say nothing of the store, and so need no token.
Response Routes::open_page(const Request& request) const {
    Response page;
    if (request.path == "/healthz") {
        page.body = Json::object({{"status", "ok"},
                                  {"version", version()},
                                  {"allow_write", service_.allows_writing()},
                                  {"token_required", gate_.needs_token()}})
                        .text();
    } else if (request.path == "/openapi.json") {
        page.body = describe_api(service_, gate_.needs_token()).text();
    } else if (const auto file =
                   find_web_file(request.path.size() > 1 ? request.path.substr(1) : "index.html")) {
        page = {.body = std::string(file->bytes), .media_type = std::string(file->media_type)};
    } else {
        return nothing_here();
    }
    return request.method == "GET" ? page : allow_only("GET");
}

Response Routes::call(const std::string& name, const Request& request) const {
    const auto operations = all_operations();
    const auto operation = std::ranges::find(operations, name, &Operation::name);
    if (operation == operations.end()) {
        return nothing_here();
    }
    const std::string body = request.body(largest_request);
    const std::string_view arguments = body.empty() ? "{}" : std::string_view(body);
    JsonParser parser;
    if (const std::string refusal = service_.refusal_of(*operation, parse_arguments(parser, arguments));
        !refusal.empty()) {
        return problem(http::forbidden, refusal);
    }
    Reply reply = service_.run(*operation, arguments);
    return {.body = std::move(reply.body),
            .media_type = reply.is_lines ? "application/x-ndjson" : "application/json"};
}

Response Routes::upload(const Request& request) const {
    if (!service_.allows_writing()) {
        return problem(http::forbidden, "upload writes, and the server was started without --allow-write.");
    }
    const auto name = request.query.find("name");
    const std::string id =
        receive_upload(workspace_, name == request.query.end() ? "" : name->second, request);
    return {.status = http::accepted,
            .body = upload_to_json(id, "queued").text(),
            .headers = {{"Location", std::string(uploads_path) + id}}};
}

Response Routes::follow_upload(const std::string& id) const {
    if (is_waiting_upload(workspace_, id)) {
        return {.body = upload_to_json(id, "queued").text()};
    }
    const Json arguments = Json::object({{"kind", "materials"}, {"where", "source=" + upload_source(id)}});
    JsonParser parser;
    const JsonValue listed =
        require(parser.parse(service_.run(find_operation("list"), arguments.text()).body));
    if (listed["empty"]) {
        return problem(http::not_found, "There is no upload with this ID.");
    }
    return {.body = upload_to_json(id, "done")
                        .set("materials", Json::raw(listed["materials"].dump()))
                        .set("truncated", listed["truncated"].is_true())
                        .text()};
}

}  // namespace recount
