#include "exports/qdrant/collection.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "exports/qdrant/retrying.hpp"
#include "inference/http.hpp"
#include "inference/secrets.hpp"

namespace recount {
namespace {

constexpr int answer_seconds = 120;
constexpr int page_points = 1000;
constexpr std::size_t largest_request = std::size_t{32} << 20U;
constexpr std::string_view address_hint =
    "Give the address of Qdrant's REST API, such as http://localhost:6333.";

void check_address(const CollectionAddress& address) {
    if (url_origin(address.url).empty() || address.url.find_first_of("?#") != std::string::npos) {
        fail(ErrorCode::usage, "Qdrant's URL must start with http:// or https://, and have no ? or #.",
             std::string(address_hint));
    }
    if (address.name.find_first_not_of('.') == std::string::npos ||
        address.name.find_first_of("<>:\"/\\|?*") != std::string::npos) {
        fail(ErrorCode::usage, fmt::format("Qdrant cannot have a collection called \"{}\".", address.name),
             "Choose a name of letters, digits, - and _.");
    }
}

bool may_pass(int status) {
    return status == 408 || status == 429 || (status >= 500 && status != 501);
}

std::string path_segment(std::string_view name) {
    std::string segment;
    for (const char c : name) {
        const bool is_plain = is_ascii_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.';
        segment += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return segment;
}

}  // namespace

std::string CollectionAddress::label() const {
    return fmt::format("the collection {} at {}", name, url_origin(url));
}

Collection::Collection(CollectionAddress address, RetryPolicy retry)
    : address_(std::move(address)), retry_(retry), key_(trim(environment(address_.key_variable))) {
    check_address(address_);
    endpoint_ =
        fmt::format("{}/collections/{}", address_.url.substr(0, address_.url.find_last_not_of('/') + 1),
                    path_segment(address_.name));
}

Collection::Reply Collection::ask_once(std::string_view method, std::string_view path,
                                       const std::string& body) {
    Result<HttpResponse> sent = send({.url = endpoint_ + std::string(path),
                                      .bearer_token = key_,
                                      .json = body,
                                      .is_put = method == "PUT",
                                      .silence_seconds = answer_seconds});
    if (!sent && sent.error().code == ErrorCode::unavailable) {
        sent.error().next_step = "Start Qdrant, or correct its address, whose port is usually 6333.";
    }
    const HttpResponse response = require(std::move(sent));
    const JsonValue answer = parser_.parse(response.body).value_or(JsonValue());
    const JsonValue stated = answer["status"]["error"];
    Reply reply{
        .status = response.status,
        .complaint = response.ok() ? "" : complaint_in(stated ? stated.scalar() : response.body, key_),
        .result = answer["result"]};
    if (may_pass(reply.status)) {
        throw Failure(refusal(reply));
    }
    if (response.ok() && reply.result["status"].text() == "wait_timeout") {
        fail(ErrorCode::temporary, fmt::format("A change to {} was not applied in time.", label()));
    }
    return reply;
}

Collection::Reply Collection::ask(std::string_view method, std::string_view path, const std::string& body) {
    return require(
        with_retries(retry_, [&] { return attempt([&] { return ask_once(method, path, body); }); }));
}

Error Collection::refusal(const Reply& reply) const {
    Error error{.code = ErrorCode::unavailable,
                .problem = fmt::format("A request for {} was answered with HTTP {}{}.", label(), reply.status,
                                       reply.complaint.empty() ? "" : " (" + reply.complaint + ")")};
    if (reply.status == 401 || reply.status == 403) {
        error.next_step = fmt::format("Put a key that may write in the variable {}.", address_.key_variable);
    } else if (may_pass(reply.status)) {
        error.code = ErrorCode::temporary;
        error.next_step = "Export again later; it goes on from here.";
    } else if (reply.status != 400 && reply.status != 422) {
        error.next_step = address_hint;
    }
    return error;
}

JsonValue Collection::result_of(const Reply& reply) const {
    if (reply.status != 200) {
        throw Failure(refusal(reply));
    }
    if (!reply.result) {
        fail(ErrorCode::unavailable,
             fmt::format("{} does not answer as Qdrant does.", url_origin(address_.url)),
             std::string(address_hint));
    }
    return reply.result;
}

std::optional<CollectionShape> Collection::describe() {
    const Reply reply = ask("GET", "", "");
    if (reply.status == 404) {
        return std::nullopt;
    }
    const JsonValue params = result_of(reply)["config"]["params"];
    // LangChain declares the unnamed vector as one whose name is empty.
    const JsonValue dense = params["vectors"][""] ? params["vectors"][""] : params["vectors"];
    const JsonValue sparse = params["sparse_vectors"][sparse_vector_name];
    CollectionShape shape{.dimensions = static_cast<std::size_t>(dense["size"].integer().value_or(0)),
                          .distance = dense["distance"].scalar(),
                          .has_sparse = static_cast<bool>(sparse),
                          .has_idf = sparse["modifier"].text() == "idf"};
    for (const auto& [path, index] : reply.result["payload_schema"].members()) {
        shape.indexes.emplace(path, index["data_type"].text());
    }
    return shape;
}

void Collection::create(std::size_t dimensions) {
    const Json body = Json::object(
        {{"vectors", Json::object({{"size", dimensions}, {"distance", "Cosine"}})},
         {"sparse_vectors", Json::object({{sparse_vector_name, Json::object({{"modifier", "idf"}})}})}});
    if (const Reply reply = ask("PUT", "", body.text()); !reply.complaint.contains("already exists")) {
        result_of(reply);
    }
}

void Collection::add_index(std::string_view path, std::string_view type) {
    result_of(
        ask("PUT", "/index?wait=true", Json::object({{"field_name", path}, {"field_schema", type}}).text()));
}

std::size_t Collection::count(const Json& filter) {
    const Json body = Json::object({{"filter", filter}, {"exact", true}});
    return static_cast<std::size_t>(
        result_of(ask("POST", "/points/count", body.text()))["count"].integer().value_or(0));
}

void Collection::scroll(const Json& filter, std::string_view key,
                        const std::function<void(JsonValue)>& visit) {
    for (Json offset;;) {
        const Json body = Json::object({{"filter", filter},
                                        {"offset", offset},
                                        {"limit", page_points},
                                        {"with_payload", Json::array({key})},
                                        {"with_vector", false}});
        const JsonValue page = result_of(ask("POST", "/points/scroll", body.text()));
        for (const JsonValue point : page["points"].items()) {
            visit(point["payload"][key]);
        }
        if (!page["next_page_offset"]) {
            return;
        }
        offset = Json::raw(page["next_page_offset"].dump());
    }
}

bool Collection::upsert(std::span<const Json> points) {
    const Json body = Json::object({{"points", Json::array_of(points, std::identity())}});
    if (body.text().size() >= largest_request) {
        return false;
    }
    // A proxy says it by the status, and Qdrant in words.
    const Reply reply = ask("PUT", "/points?wait=true", body.text());
    if (reply.status == 413 || reply.complaint.contains("larger than allowed")) {
        return false;
    }
    result_of(reply);
    return true;
}

void Collection::remove(const Json& filter) {
    result_of(ask("POST", "/points/delete?wait=true", Json::object({{"filter", filter}}).text()));
}

}  // namespace recount
