#include "server/mcp.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <unistd.h>

#include "base/stream.hpp"
#include "base/text.hpp"
#include "convert/mail/encodings.hpp"
#include "server/mcp_tools.hpp"

namespace recount {
namespace {

using Kind = JsonValue::Kind;

constexpr std::string_view stateless_revision = "2026-07-28";
/// The newest first.
constexpr auto handshake_revisions =
    std::to_array<std::string_view>({"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"});
constexpr std::string_view revision_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";
/// The tools change only with a restart.
constexpr int list_lifetime_ms = 60'000;
constexpr std::size_t largest_batch = 16;

enum Code : std::int16_t {
    parse_error = -32700,
    invalid_request = -32600,
    unknown_method = -32601,
    invalid_params = -32602,
    header_mismatch = -32020,
    unsupported_revision = -32022,
};

/// A JSON-RPC error, and the status that HTTP gives it.
struct Refusal {
    Code code;
    std::string message;
    int status = http::bad_request;
    std::optional<Json> data;
};

using Outcome = std::expected<Json, Refusal>;

struct Exchange {
    Service& service;
    const http::Request* request = nullptr;  ///< Null on stdio.

    [[nodiscard]] std::string header(const std::string& name) const {
        return request == nullptr ? "" : request->header(name);
    }
};

struct Message {
    std::optional<Json> json;  ///< None where no reply is due.
    int status = http::ok;
};

Message refuse(JsonValue id, const Refusal& refusal) {
    Json error = Json::object({{"code", static_cast<int>(refusal.code)}, {"message", refusal.message}});
    if (refusal.data) {
        error.set("data", *refusal.data);
    }
    return {.json = Json::object(
                {{"jsonrpc", "2.0"}, {"id", id ? Json::raw(id.dump()) : Json()}, {"error", error}}),
            .status = refusal.status};
}

Json server_info() {
    return Json::object({{"name", "recount"}, {"title", "Recount"}, {"version", version()}});
}

Json introduction() {
    return Json::object({{"capabilities", Json::object({{"tools", Json::object()}})},
                         {"instructions", instructions_for_agents()}});
}

Json all_revisions() {
    Json revisions = Json::array({stateless_revision});
    for (const std::string_view revision : handshake_revisions) {
        revisions.push(revision);
    }
    return revisions;
}

Refusal refuse_revision(std::string_view requested) {
    return {.code = unsupported_revision,
            .message = "Unsupported protocol version",
            .data = Json::object({{"supported", all_revisions()}, {"requested", requested}})};
}

/// What both kinds of revision have.
Outcome use_tools(Service& service, std::string_view method, JsonValue params, int status_if_unknown) {
    if (method == "tools/list") {
        return Json::object({{"tools", list_tools(service)}});
    }
    if (method != "tools/call") {
        return std::unexpected(Refusal{.code = unknown_method,
                                       .message = fmt::format("There is no method \"{}\".", method),
                                       .status = status_if_unknown});
    }
    if (auto result = call_tool(service, params["name"].text(), params["arguments"])) {
        return std::move(*result);
    }
    return std::unexpected(Refusal{.code = invalid_params,
                                   .message = fmt::format("There is no tool \"{}\".", params["name"].text()),
                                   .status = http::ok});
}

Outcome answer_after_handshake(const Exchange& exchange, std::string_view method, JsonValue params) {
    if (method == "initialize") {
        const std::string_view wanted = params["protocolVersion"].text();
        return introduction()
            .set("protocolVersion",
                 std::ranges::contains(handshake_revisions, wanted) ? wanted : handshake_revisions.front())
            .set("serverInfo", server_info());
    }
    if (const std::string revision = exchange.header("mcp-protocol-version");
        !revision.empty() && !std::ranges::contains(handshake_revisions, revision)) {
        return std::unexpected(refuse_revision(revision));
    }
    return method == "ping" ? Json::object() : use_tools(exchange.service, method, params, http::ok);
}

std::string decoded_header(const std::string& value) {
    constexpr std::string_view opening = "=?base64?";
    constexpr std::string_view closing = "?=";
    const std::string_view rest =
        value.starts_with(opening) ? std::string_view(value).substr(opening.size()) : "";
    return rest.ends_with(closing) ? mail::decode_base64(rest.substr(0, rest.size() - closing.size()))
                                   : value;
}

std::optional<Refusal> check_stateless(const Exchange& exchange, std::string_view method, JsonValue params) {
    const JsonValue revision = params["_meta"][revision_key];
    if (revision.kind() != Kind::string || params["_meta"][capabilities_key].kind() != Kind::object) {
        return Refusal{.code = invalid_params,
                       .message = fmt::format("_meta needs {} and {}.", revision_key, capabilities_key)};
    }
    if (exchange.request != nullptr &&
        (exchange.header("mcp-protocol-version") != revision.text() ||
         exchange.header("mcp-method") != method ||
         (method == "tools/call" && decoded_header(exchange.header("mcp-name")) != params["name"].text()))) {
        return Refusal{
            .code = header_mismatch,
            .message = "MCP-Protocol-Version, Mcp-Method and Mcp-Name must say what the body says."};
    }
    return revision.text() == stateless_revision ? std::nullopt
                                                 : std::optional(refuse_revision(revision.text()));
}

Outcome answer_stateless(const Exchange& exchange, std::string_view method, JsonValue params) {
    if (auto refusal = check_stateless(exchange, method, params)) {
        return std::unexpected(std::move(*refusal));
    }
    Outcome result = method == "server/discover"
                         ? introduction().set("supportedVersions", all_revisions())
                         : use_tools(exchange.service, method, params, http::not_found);
    if (result && method != "tools/call") {
        result->set("ttlMs", list_lifetime_ms).set("cacheScope", "private");
    }
    if (result) {
        result->set("resultType", "complete")
            .set("_meta", Json::object({{"io.modelcontextprotocol/serverInfo", server_info()}}));
    }
    return result;
}

Message answer_one(const Exchange& exchange, JsonValue message) {
    const JsonValue id = message["id"];
    const bool has_id = id.kind() == Kind::string || id.kind() == Kind::number;
    const bool is_call = message["method"].kind() == Kind::string && (has_id || id.kind() == Kind::missing);
    const bool is_reply = !message["method"] && (message["result"] || message["error"]);
    if (message["jsonrpc"].text() != "2.0" || !(is_call || is_reply)) {
        return refuse(has_id ? id : JsonValue(),
                      {.code = invalid_request, .message = "This is no JSON-RPC 2.0 message."});
    }
    if (is_reply || !has_id) {
        return {.status = http::accepted};
    }
    const std::string_view method = message["method"].text();
    const JsonValue params = message["params"];
    const bool is_stateless =
        params["_meta"][revision_key] || params["_meta"][capabilities_key] || method == "server/discover" ||
        (method != "initialize" && exchange.header("mcp-protocol-version") == stateless_revision);
    const Outcome outcome = is_stateless ? answer_stateless(exchange, method, params)
                                         : answer_after_handshake(exchange, method, params);
    if (!outcome) {
        return refuse(id, outcome.error());
    }
    return {.json = Json::object({{"jsonrpc", "2.0"}, {"id", Json::raw(id.dump())}, {"result", *outcome}})};
}

Message answer(const Exchange& exchange, std::string_view text) {
    JsonParser parser;
    const Result<JsonValue> message = parser.parse(text);
    if (!message) {
        return refuse({}, {.code = parse_error, .message = message.error().problem});
    }
    const std::vector<JsonValue> batch = message->items();  // Only 2025-03-26 sends these.
    if (batch.empty() || batch.size() > largest_batch) {
        return answer_one(exchange, *message);
    }
    std::vector<Json> replies;
    for (const JsonValue item : batch) {
        if (Message reply = answer_one(exchange, item); reply.json) {
            replies.push_back(std::move(*reply.json));
        }
    }
    return replies.empty() ? Message{.status = http::accepted} : Message{.json = Json(replies)};
}

/// /dev/stdin cannot be opened where it is a socket, which is what Node gives the programs that it starts.
class StandardInput final : public Stream {
    std::string_view fetch() override {
        const ssize_t size = TEMP_FAILURE_RETRY(::read(STDIN_FILENO, buffer_.data(), buffer_.size()));
        if (size < 0) {
            throw Failure(system_error("read", "standard input"));
        }
        return {buffer_.data(), static_cast<std::size_t>(size)};
    }

    std::array<char, 1U << 16U> buffer_{};
};

}  // namespace

http::Response answer_mcp(Service& service, const http::Request& request) {
    const Message reply = answer({.service = service, .request = &request}, request.body(largest_request));
    return {.status = reply.status, .body = reply.json ? reply.json->text() : ""};
}

void serve_mcp_on_stdio(Service& service, const std::function<void(const Json&)>& send) {
    const auto is_cut = [](std::string_view line) {
        return line.size() == largest_request && !line.ends_with('\n');
    };
    StandardInput input;
    for (std::string_view line; !(line = input.read_line(largest_request)).empty();) {
        Message reply;
        if (is_cut(line)) {
            while (is_cut(input.read_line(largest_request))) {
            }
            reply = refuse(
                {}, {.code = invalid_request,
                     .message = fmt::format("A message may have at most {} MB.", largest_request >> 20U)});
        } else if (!trim(line).empty()) {
            reply = answer({.service = service}, line);
        }
        if (reply.json) {
            send(*reply.json);
        }
    }
}

}  // namespace recount
